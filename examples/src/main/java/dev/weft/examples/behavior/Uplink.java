package dev.weft.examples.behavior;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.ReplyTo;
import dev.weft.behavior.Call;
import dev.weft.behavior.StateMachine;
import dev.weft.fiber.Fiber;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A state machine for a line that drops. While it redials, with growing pauses, the readings wait in order. */
public final class Uplink extends StateMachine<Uplink.Line, Uplink.Message> {
    sealed interface Line {}

    record Down(int attempt) implements Line {}

    record Up() implements Line {}

    sealed interface Message {}

    record Reading(int value) implements Message {}

    record Dropped() implements Message {}

    /** The reply is the number of readings that have been sent. */
    record Flush(ReplyTo<Integer> reply) implements Message, Call<Integer> {}

    private int dials;
    private int sent;

    Uplink() {
        super(new Down(1));
    }

    @Override
    protected Line handle(Line line, Message message) {
        if (line instanceof Down) {
            return postpone();
        }
        if (message instanceof Reading reading) {
            System.out.println("  sent " + reading.value());
            sent++;
        } else if (message instanceof Flush flush) {
            flush.reply().send(sent);
        }
        return message instanceof Dropped ? new Down(1) : line;
    }

    @Override
    protected void onEnter(Line line) {
        System.out.println(line instanceof Down down ? "down, before attempt " + down.attempt() : "up");
    }

    @Override
    protected @Nullable Duration timeoutOf(Line line) {
        return line instanceof Down down ? Duration.ofMillis(10L << down.attempt()) : null;
    }

    @Override
    protected Line onTimeout(Line line) throws InterruptedException {
        return dial() ? new Up() : new Down(((Down) line).attempt() + 1);
    }

    /** Stands for a network, which answers from the third time on. */
    private boolean dial() throws InterruptedException {
        Fiber.sleep(5);
        return ++dials >= 3;
    }

    public static void main(String[] args) {
        try (ActorSystem system = ActorSystem.create("station")) {
            ActorRef<Message> uplink = system.spawn(new Uplink());
            uplink.send(new Reading(11));
            uplink.send(new Reading(12));
            uplink.send(new Dropped());
            uplink.send(new Reading(13));

            int sent = uplink.<Integer>ask(Flush::new, Duration.ofSeconds(30));
            System.out.println(sent + " readings sent");
        }
    }
}
