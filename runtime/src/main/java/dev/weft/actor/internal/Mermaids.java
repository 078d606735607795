package dev.weft.actor.internal;

/** Users' text in Mermaid diagrams. */
public final class Mermaids {
    private Mermaids() {}

    /** Anything that could be syntax, a directive or markup becomes a character reference. */
    public static String escape(String text) {
        StringBuilder safe = new StringBuilder();
        text.codePoints().forEach(c -> {
            if (Character.isLetterOrDigit(c) || " .,=/-[]()".indexOf(c) >= 0) {
                safe.appendCodePoint(c);
            } else {
                safe.append('#').append(c).append(';');
            }
        });
        // A flowchart takes any line with "direction TB" in it for a statement, even between quotes.
        return text.isBlank() ? "#160;" : safe.toString().replace("direction ", "direction#32;");
    }
}
