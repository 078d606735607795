package dev.weft.fiber.internal;

import java.util.List;
import java.util.Set;

/** Stacks for people: the innermost frame first, without the machinery above the call into Weft and below the strand. */
public final class Stacks {
    private static final String ROOT = "dev.weft.";
    private static final Set<String> OWN_PACKAGES = Set.of(
            "fiber",
            "agent",
            "mailbox",
            "channel",
            "ring",
            "actor",
            "io",
            "supervision",
            "behavior",
            "remote",
            "cluster");

    private Stacks() {}

    static List<StackTraceElement> ofStrand(StackTraceElement[] ofItsThread) {
        List<StackTraceElement> frames = List.of(ofItsThread);
        int bottom = indexOf(frames, Task.class, "runBody");
        int top = indexOf(frames, Parker.class, "block");
        return frames.subList(top < bottom ? top : 0, bottom);
    }

    private static int indexOf(List<StackTraceElement> frames, Class<?> type, String method) {
        int at = 0;
        while (at < frames.size()
                && !(frames.get(at).getClassName().equals(type.getName())
                        && frames.get(at).getMethodName().equals(method))) {
            at++;
        }
        return at;
    }

    /** A stack that is all Weft's, as a supervisor's or an idle server's is, keeps its outermost frame. */
    public static List<StackTraceElement> trimmed(List<StackTraceElement> frames) {
        int top = 0;
        int bottom = frames.size();
        while (top < bottom - 1 && isWefts(frames.get(top))) {
            top++;
        }
        while (top < bottom - 1 && isWefts(frames.get(bottom - 1))) {
            bottom--;
        }
        return List.copyOf(frames.subList(top, bottom));
    }

    public static boolean isWefts(StackTraceElement frame) {
        return isWefts(frame.getClassName());
    }

    static boolean isWefts(String type) {
        int end = type.indexOf('.', ROOT.length());
        return type.startsWith(ROOT) && end > 0 && OWN_PACKAGES.contains(type.substring(ROOT.length(), end));
    }
}
