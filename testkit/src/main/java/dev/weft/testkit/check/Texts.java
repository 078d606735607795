package dev.weft.testkit.check;

import dev.weft.fiber.internal.Log;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Users' objects in reports. */
public final class Texts {
    private static final int LONGEST = 200;

    /** What differs from one JVM to the next: identity hashes, and the names of lambdas. */
    private static final Pattern UNSTABLE = Pattern.compile("@\\p{XDigit}{4,8}\\b|(?<=\\$\\$Lambda)[$/][\\w/]+");

    private static final Pattern SLOT = Pattern.compile("slot for a reply from (actor \"[^\"]*\"|[^,\\]]+)");

    private Texts() {}

    /** One short line, which is the same in every run. */
    public static String of(@Nullable Object value) {
        String text;
        try {
            text = SLOT.matcher(UNSTABLE.matcher(String.valueOf(value)).replaceAll(""))
                    .replaceAll("...");
        } catch (RuntimeException broken) {
            text = "(toString threw " + broken.getClass().getName() + ")";
        }
        String quoted = Log.quote(text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text);
        return quoted.substring(1, quoted.length() - 1).replace("\\\"", "\"");
    }
}
