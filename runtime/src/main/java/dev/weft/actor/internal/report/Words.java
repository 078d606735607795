package dev.weft.actor.internal.report;

import dev.weft.actor.ActorSnapshot;
import dev.weft.actor.ActorSnapshot.State;
import dev.weft.actor.internal.report.Outline.Group;
import dev.weft.fiber.internal.Log;
import dev.weft.mailbox.MailboxConfig;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The phrases that a page and a picture share. Each is one line, whatever the user's names hold. */
final class Words {
    private static final int LONGEST = 300;

    private Words() {}

    static boolean isUnwell(ActorSnapshot actor) {
        return holdsThread(actor) || actor.state() == State.RESTARTING;
    }

    static boolean holdsThread(ActorSnapshot actor) {
        return actor.state() == State.PINNED || actor.state() == State.STUCK;
    }

    static String name(ActorSnapshot actor) {
        return quoted(actor.path());
    }

    static String title(Group group) {
        int size = group.members().size();
        return size == 1 ? name(group.first()) : number(size) + " like " + name(group.first());
    }

    static String state(Group group) {
        return group.deadlocked() ? "DEADLOCKED" : group.first().state().name();
    }

    static String mailbox(ActorSnapshot actor) {
        MailboxConfig config = actor.mailbox();
        return number(actor.mailboxDepth())
                + (config == null || config.size() < 0
                        ? ""
                        : " of " + number(config.size()) + " (" + config.policy() + ")");
    }

    /** The figures of a group that are worth a word. */
    static String figures(Group group) {
        boolean several = group.members().size() > 1;
        long restarts =
                group.members().stream().mapToLong(ActorSnapshot::restarts).sum();
        return "mailbox " + (several && group.first().mailboxDepth() > 0 ? "up to " : "") + mailbox(group.first())
                + (restarts == 0 ? "" : ", restarts " + number(restarts) + (several ? " in all" : ""));
    }

    /** An exception's own {@code toString} is the user's code. */
    static String failure(Throwable failure) {
        try {
            String message = failure.getMessage();
            StackTraceElement[] frames = failure.getStackTrace();
            return failure.getClass().getName()
                    + (message == null ? "" : " " + quoted(message))
                    + (frames.length == 0 ? "" : " at " + frames[0]);
        } catch (RuntimeException | StackOverflowError broken) {
            return failure.getClass().getName();
        }
    }

    static <T> String some(List<T> all, int most, Function<T, String> words) {
        return all.stream().limit(most).map(words).collect(Collectors.joining(", "))
                + (all.size() > most ? " and " + number(all.size() - most) + " more" : "");
    }

    static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    static String quoted(String text) {
        return Log.quote(text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text);
    }
}
