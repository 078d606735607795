package dev.weft.soak;

import dev.weft.actor.Actor;
import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.LocalActor;
import dev.weft.agent.IdleStrategy;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.SchedulerConfig;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;

/** What the activities share for the whole run: the system, the schedulers and the books. */
final class Site implements AutoCloseable {
    /** A timeout that must never fire. A round that waits for it is a stall first. */
    static final Duration FOR_EVER = Duration.ofHours(1);

    final Books books;
    final ActorSystem system;

    private final List<ActorSystem> systems = new CopyOnWriteArrayList<>();
    private final Scheduler wide =
            Scheduler.forkJoin("wide", SchedulerConfig.defaults().withCarriers(4));
    private final Scheduler dispatcher = Scheduler.agentDispatcher("dispatcher", IdleStrategy.parking());

    Site(Duration patience) {
        books = new Books(patience);
        system = newSystem("soak");
        system.onDeadLetter(books::onDeadLetter);
    }

    ActorSystem newSystem(String name) {
        // On a busy machine a killed actor may wait long for its turn, and must not be declared dead meanwhile.
        ActorSystem made = ActorSystem.builder(name).killGrace(FOR_EVER).build();
        systems.add(made);
        return made;
    }

    Scheduler anyScheduler(SplittableRandom random) {
        return oneOf(random, system.scheduler(), system.scheduler(), wide, dispatcher);
    }

    /** On any scheduler, or on a thread. */
    <M> ActorRef<M> spawn(Actor<M, ?> actor, SplittableRandom random) {
        return random.nextInt(8) == 0 ? system.spawnThread(actor) : system.spawn(actor, anyScheduler(random));
    }

    static MailboxConfig anyMailbox(SplittableRandom random) {
        int size = oneOf(random, 1, 2, 7, 64);
        OverflowPolicy policy = oneOf(random, OverflowPolicy.values());
        MailboxConfig config = oneOf(
                random,
                new MailboxConfig(size, policy),
                MailboxConfig.ring(size, policy),
                new MailboxConfig(random.nextBoolean() ? -1 : size, OverflowPolicy.BLOCK));
        return config.withBackoffTime(Duration.ofMillis(1));
    }

    @SafeVarargs
    static <T> T oneOf(SplittableRandom random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Waits for an end of any kind. A crash that was not planned is found in the log. */
    static void awaitEnd(ActorRef<?> actor) throws InterruptedException {
        try {
            LocalActor.join(actor);
        } catch (ExecutionException crashedOrKilled) {
            // Ended all the same.
        }
    }

    List<String> dumps() {
        return systems.stream().map(each -> each.dump().toString()).toList();
    }

    @Override
    public void close() {
        systems.forEach(ActorSystem::close);
        wide.close();
        dispatcher.close();
    }
}
