package dev.weft.cluster;

import java.util.HexFormat;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Users' strings as single words, which are safe in a ZooKeeper path and in a line of its data. */
final class Tokens {
    static final int LONGEST_NAME = 1_000;

    private static final String EMPTY = "%";
    private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9_-]");
    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{4})");

    private Tokens() {}

    static String checkName(String name) {
        if (Objects.requireNonNull(name, "a name must not be null").length() > LONGEST_NAME) {
            throw new IllegalArgumentException(
                    "a name may have " + LONGEST_NAME + " characters, but this has " + name.length());
        }
        return name;
    }

    /** Goes by UTF-16 units, since UTF-8 would make two strings with lone surrogates the same. */
    static String encode(String text) {
        return text.isEmpty() ? EMPTY : UNSAFE.matcher(text).replaceAll(unsafe -> escape(unsafe.group()));
    }

    private static String escape(String units) {
        return units.chars()
                .mapToObj(unit -> "%" + HexFormat.of().toHexDigits((char) unit))
                .collect(Collectors.joining());
    }

    static String decode(String token) {
        return token.equals(EMPTY)
                ? ""
                : ESCAPE.matcher(token)
                        .replaceAll(unit -> Matcher.quoteReplacement(
                                String.valueOf((char) HexFormat.fromHexDigits(unit.group(1)))));
    }

    /** For a place in a supervision tree, which must have a name. */
    static String label(String text) {
        return text.isEmpty() ? "(empty)" : text;
    }
}
