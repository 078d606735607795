package dev.weft.actor.internal.report;

import static dev.weft.actor.internal.report.Words.name;
import static dev.weft.actor.internal.report.Words.number;
import static dev.weft.actor.internal.report.Words.quoted;
import static dev.weft.actor.internal.report.Words.some;

import dev.weft.actor.ActorSnapshot;
import dev.weft.actor.Dump;
import dev.weft.actor.Statistics;
import dev.weft.actor.internal.report.Outline.Group;
import dev.weft.actor.internal.report.Outline.Level;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prints a dump: what needs attention, then the actors, then the schedulers and peers. */
public final class Page {
    private static final int MOST_FINDINGS = 5;
    private static final int MOST_FRAMES = 32;
    private static final String STEP = "  ";
    private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    private final StringBuilder text = new StringBuilder();

    private Page() {}

    public static String of(Dump dump, Level outline) {
        Page page = new Page();
        page.printHead(dump);
        page.printFindings(dump);
        page.line("");
        page.print(outline, "");
        page.line("");
        page.printFoot(dump.statistics());
        return page.text.toString();
    }

    private void printHead(Dump dump) {
        Statistics.OfActors total = dump.statistics().total();
        long letters =
                total.deadLetters().values().stream().mapToLong(each -> each).sum();
        line("System " + quoted(total.name()) + ": actors " + number(total.alive()) + ", messages queued "
                + number(total.queued()) + ", received " + number(total.messages()) + ", dead letters "
                + number(letters));
    }

    private void printFindings(Dump dump) {
        dump.deadlocks().stream()
                .limit(MOST_FINDINGS)
                .forEach(cycle -> line("Deadlock: "
                        + some(cycle, 2 * MOST_FINDINGS, actor -> name(actor) + " waits for " + actor.waitsFor())));
        if (dump.deadlocks().size() > MOST_FINDINGS) {
            line("Deadlocks in all: " + number(dump.deadlocks().size()));
        }
        printTop("Fullest mailboxes", dump, ActorSnapshot::mailboxDepth, Words::mailbox);
        printTop("Most restarts", dump, ActorSnapshot::restarts, actor -> number(actor.restarts()));
        printTop(
                "Holding a thread",
                dump,
                actor -> Words.holdsThread(actor) ? 1 : 0,
                actor -> actor.state().name().toLowerCase(Locale.ROOT));
    }

    private void printTop(
            String heading, Dump dump, ToLongFunction<ActorSnapshot> rank, Function<ActorSnapshot, String> words) {
        List<ActorSnapshot> found = dump.actors().stream()
                .filter(actor -> rank.applyAsLong(actor) > 0)
                .sorted(Comparator.comparingLong(rank).reversed())
                .toList();
        if (!found.isEmpty()) {
            line(heading + ": " + some(found, MOST_FINDINGS, actor -> name(actor) + " " + words.apply(actor)));
        }
    }

    private void print(Level level, String indent) {
        for (Group group : level.groups()) {
            ActorSnapshot first = group.first();
            line(indent + Words.title(group) + (first.type().isEmpty() ? "" : " (" + first.type() + ")") + " "
                    + Words.state(group) + ", " + Words.figures(group));
            printDetails(first, indent + STEP + STEP);
            print(group.below(), indent + STEP);
        }
        if (level.omitted() > 0) {
            line(indent + "and " + number(level.omitted()) + " more. Filter the dump to see them");
        }
    }

    private void printDetails(ActorSnapshot actor, String indent) {
        Class<?> handling = actor.handling();
        Throwable failure = actor.lastFailure();
        if (!actor.registered().isEmpty()) {
            line(indent + "registered as " + some(actor.registered(), MOST_FINDINGS, Words::quoted));
        }
        detail(indent + "last failure: ", failure == null ? null : Words.failure(failure));
        detail(indent + "handles a ", handling == null ? null : handling.getName());
        detail(indent + "waits for ", actor.waitsFor());
        detail(indent + "pinned at ", actor.pin());
        actor.stack().stream().limit(MOST_FRAMES).forEach(frame -> line(indent + "at " + frame));
        if (actor.stack().size() > MOST_FRAMES) {
            line(indent + "... " + (actor.stack().size() - MOST_FRAMES) + " more");
        }
    }

    private void detail(String start, @Nullable String rest) {
        if (rest != null) {
            line(start + rest);
        }
    }

    private void printFoot(Statistics statistics) {
        for (Statistics.OfScheduler each : statistics.schedulers()) {
            line("Scheduler " + quoted(each.name()) + ": strands " + number(each.strands()) + ", ready "
                    + number(each.ready()) + ", pinned " + number(each.pinned()) + ", stuck " + number(each.stuck()));
        }
        for (Statistics.OfIo each : statistics.io()) {
            line("I/O dispatcher " + each.index() + ": sockets " + number(each.sockets()));
        }
        for (Statistics.OfCluster each : statistics.clusters()) {
            line("Cluster " + quoted(each.name()) + ": member " + each.member()
                    + (each.inTouch() ? "" : ", OUT OF TOUCH") + ", members " + number(each.members())
                    + ", leases lost " + number(each.lapses()));
            for (Statistics.OfShards kind : each.kinds()) {
                line(STEP + quoted(kind.name()) + ": shards " + number(kind.held()) + " of " + number(kind.shards())
                        + ", entities " + number(kind.entities()) + ", buffered " + number(kind.buffered()));
            }
        }
        for (Statistics.OfPeer each : statistics.peers()) {
            line("Peer " + quoted(each.address()) + ": " + (each.connected() ? "connected" : "not connected")
                    + ", bytes queued " + number(each.queuedBytes()) + ", sent " + number(each.sent()) + ", received "
                    + number(each.received()) + ", connections lost " + number(each.losses()));
        }
    }

    /** Names are quoted already. This is for what else a user can word, such as the name of a class. */
    private void line(String line) {
        text.append(BREAKS.matcher(line).replaceAll(" ")).append('\n');
    }
}
