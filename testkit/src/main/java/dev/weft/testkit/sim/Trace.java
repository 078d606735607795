package dev.weft.testkit.sim;

import dev.weft.actor.ActorRef;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.ExitReason;
import dev.weft.actor.internal.Inspector.Address;
import dev.weft.actor.internal.Inspector.Resident;
import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.Task;
import dev.weft.testkit.check.Texts;
import dev.weft.testkit.sim.Event.Kind;
import dev.weft.testkit.sim.Player.OfTask;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a run has done, in words. A search leaves it off, and repeats the run that it wants to show. */
final class Trace {
    final List<Event> events = new ArrayList<>();

    /** For each step, a hash of who takes it and of all that went before. It leaves out what messages hold. */
    final List<Integer> prints = new ArrayList<>();

    private final Director director;
    private final Clock clock;
    private final Map<Object, String> names = new HashMap<>();
    private final List<String> taken = new ArrayList<>();
    private boolean on;
    private int print;

    Trace(Director director, Clock clock, boolean on) {
        this.director = director;
        this.clock = clock;
        this.on = on;
    }

    static String time(long nanos) {
        boolean brief = nanos < 1_000_000_000;
        return BigDecimal.valueOf(nanos / 1_000, brief ? 3 : 6)
                        .stripTrailingZeros()
                        .toPlainString()
                + (brief ? " ms" : " s");
    }

    boolean isOn() {
        return on;
    }

    void close() {
        on = false;
    }

    void onStep(Player player) {
        if (on) {
            print = 31 * print + player.id;
            prints.add(print);
        }
    }

    void onSwitch(Player chosen, Player usual) {
        if (on) {
            events.add(new Event(
                    director.steps + 1,
                    clock.now(),
                    Kind.SWITCH,
                    nameOf(chosen),
                    null,
                    "goes before " + nameOf(usual)));
        }
    }

    void onFault(String text) {
        add(Kind.FAULT, null, text);
    }

    void onEvent(String text) {
        add(Kind.NOTE, null, Texts.of(text));
    }

    void onDeed(Deed deed, @Nullable Object target, @Nullable Object detail) {
        if (!on) {
            return;
        }
        String type = detail == null || detail.getClass().isHidden()
                ? ""
                : detail.getClass().getName();
        print = 31 * print + (deed.name() + type).hashCode();
        switch (deed) {
            case SEND -> add(Kind.SEND, target, Texts.of(detail));
            case ASK -> add(Kind.ASK, target, Texts.of(detail));
            case REPLY -> add(Kind.REPLY, target, Texts.of(detail));
            case SIGNAL -> add(Kind.SIGNAL, target, Texts.of(detail));
            case RECEIVE -> add(Kind.DETAIL, null, "receives " + Texts.of(detail));
            case SPAWN -> add(Kind.DETAIL, null, "spawns " + nameOf(target));
            case END -> onEnd(target, detail);
            case DEAD_LETTER -> onDeadLetter((DeadLetter) detail);
            case LOG, FAILURE -> add(Kind.DETAIL, null, "logs " + Texts.of(target));
            case START, SYSTEM, ESCAPE -> {}
        }
    }

    private void onEnd(@Nullable Object actor, @Nullable Object reason) {
        if (!(reason instanceof ExitReason.NoActor)) {
            String text = "ends with " + Texts.of(reason instanceof ExitReason.Failed failed ? failed.cause() : reason);
            events.add(new Event(director.steps, clock.now(), Kind.NOTE, nameOf(actor), null, text.replace("[]", "")));
        }
    }

    private void onDeadLetter(@Nullable DeadLetter letter) {
        if (letter != null) {
            add(Kind.NOTE, null, "makes a dead letter, " + letter.reason() + ": " + Texts.of(letter.message()));
        }
    }

    private void add(Kind kind, @Nullable Object to, String text) {
        if (on) {
            events.add(new Event(
                    director.steps, clock.now(), kind, nameOf(director.current), to == null ? null : nameOf(to), text));
        }
    }

    /** An actor keeps its name through restarts, and two of one name are numbered. */
    private String nameOf(@Nullable Object party) {
        Object strand = party instanceof OfTask player ? player.task : party;
        Object key = strand instanceof Resident actor ? actor.ref() : strand;
        if (key instanceof Agenda || (key instanceof ActorRef<?> && !(key instanceof Address))) {
            return plainName(key); // a node and a ref to it are one party
        }
        if (key instanceof Task task && task.id() == 0) {
            return "another node"; // an ask that a node's loop has made for a peer
        }
        return names.computeIfAbsent(key, absent -> {
            String name = Texts.of(plainName(absent));
            taken.add(name);
            int count = Collections.frequency(taken, name);
            return count == 1 ? name : name + " (" + count + ")";
        });
    }

    private static String plainName(@Nullable Object party) {
        if (party instanceof Address local) {
            return local.path();
        } else if (party instanceof Task task) {
            return task.name();
        }
        return party instanceof Player player ? player.name() : String.valueOf(party);
    }
}
