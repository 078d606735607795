package dev.weft.supervision;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.actor.ReplyTo;
import dev.weft.agent.IdleStrategy;
import dev.weft.channel.Channel;
import dev.weft.channel.Channels;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.Select;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.SchedulerConfig;
import dev.weft.fiber.Strand;
import dev.weft.fiber.Suspendable;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.ring.Ring;
import dev.weft.ring.RingBuilder;
import dev.weft.testing.Schedulers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Running out of stack or asking for too much heap is a crash like any other, also in the middle of Weft's calls. */
@ParameterizedClass
@EnumSource(ExhaustionTest.Place.class)
@SuppressWarnings({"InfiniteRecursion", "FutureReturnValueIgnored"})
class ExhaustionTest extends TreeSuite {
    private static final int DIVES = Integer.getInteger("weft.dives", 1);
    private static final int ROOM = 1 << 10;

    enum Place {
        FIBER,
        DISPATCHER,
        THREAD
    }

    @RegisterExtension
    final Schedulers schedulers = new Schedulers();

    @Parameter
    Place place;

    /** How often the operation under test has had its effect, on whichever strand. */
    private final AtomicInteger effects = new AtomicInteger();

    private Scheduler scheduler;
    private int unfinished;

    @BeforeEach
    void chooseScheduler() {
        scheduler = place == Place.DISPATCHER
                ? schedulers.agentDispatcher(IdleStrategy.parking(), SchedulerConfig.defaults())
                : system.scheduler();
    }

    @Test
    void recursionInPlainCode() throws Exception {
        List<Object> loop = new ArrayList<>();
        loop.add(List.of(loop));

        assertThat(crashOf(self -> effects.set(loop.hashCode()))).isInstanceOf(StackOverflowError.class);
    }

    @Test
    void anArrayThatCannotExist() throws Exception {
        assertThat(crashOf(self -> received.add(new long[Integer.MAX_VALUE]))).isInstanceOf(OutOfMemoryError.class);
    }

    @Test
    void anArrayAsLargeAsTheHeap() throws Exception {
        int length = (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / Long.BYTES + 1);

        assertThat(crashOf(self -> received.add(new long[length]))).isInstanceOf(OutOfMemoryError.class);
    }

    @Test
    void recursionInWovenCodeRunsEveryFinally() throws Exception {
        for (int dive = 0; dive < DIVES; dive++) {
            assertThat(crashOf(self -> descend())).isInstanceOf(StackOverflowError.class);
            assertThat(unfinished).isZero();
        }
    }

    @Suspendable
    private void descend() {
        unfinished++;
        try {
            descend();
        } finally {
            unfinished--;
        }
    }

    @Test
    void sends() throws Exception {
        for (MailboxConfig mailbox : List.of(
                MailboxConfig.unbounded(),
                new MailboxConfig(ROOM, OverflowPolicy.BLOCK),
                MailboxConfig.ring(ROOM, OverflowPolicy.BLOCK))) {
            ActorRef<Object> counter = counter(mailbox);
            isAllOrNothing(self -> counter.send("one"));
        }
    }

    @Test
    void postsToAFullMailbox() throws Exception {
        system.onDeadLetter(letter -> effects.incrementAndGet());
        for (OverflowPolicy policy : List.of(OverflowPolicy.BLOCK, OverflowPolicy.DISPLACE)) {
            ActorRef<Object> counter = counter(new MailboxConfig(1, policy));
            isAllOrNothing(self -> counter.post("one"));
        }
    }

    @Test
    void asks() throws Exception {
        ActorRef<Object> counter = counter(MailboxConfig.unbounded());

        isAllOrNothing(self -> counter.askAsync(reply -> reply, LONG));
        harmsNobody(self -> counter.ask(reply -> reply, LONG));
    }

    @Test
    void receives() throws Exception {
        Set<Worker> fed = ConcurrentHashMap.newKeySet();

        // There are no messages to spare, so one that an overflow lost would leave the last receive waiting.
        harmsNobody(self -> {
            if (fed.add(self)) {
                Fiber.start(() -> {
                    for (int count = 0; count < Dive.ENOUGH; count++) {
                        self.ref().send(count);
                    }
                });
            }
            self.receive();
        });
    }

    @Test
    void spawns() throws Exception {
        isAllOrNothing(self -> self.spawnWatched(new BasicActor<Void, Integer>() {
            @Override
            protected Integer doRun() {
                return effects.incrementAndGet();
            }
        }));
    }

    @Test
    void startsFibersAndTimers() throws Exception {
        Runnable count = effects::incrementAndGet;

        isAllOrNothing(self -> Fiber.start(count));
        isAllOrNothing(self -> system.scheduler().schedule(Duration.ZERO, count));
        harmsNobody(self -> self.startTimer("key", "tick", LONG));
    }

    @Test
    void suspendsAndResumes() throws Exception {
        harmsNobody(self -> Strand.sleep(Duration.ofNanos(1)));
        harmsNobody(self -> Fiber.blocking(effects::incrementAndGet));
    }

    @Test
    void sendsToAChannel() throws Exception {
        Channel<String> channel = Channels.newChannel(ROOM);
        Fiber.start(system.scheduler(), "counter", () -> {
            while (channel.receive() != null) {
                effects.incrementAndGet();
            }
            return null;
        });
        Select.Case<Boolean> send = Select.send(channel, "one", () -> true);

        isAllOrNothing(self -> channel.send("one"));
        harmsNobody(self -> Select.fair(send));
        channel.close();
    }

    @Test
    void publishesToARing() throws Exception {
        RingBuilder<Object> builder = Ring.builder("ring", ROOM, Object::new).scheduler(system.scheduler());
        builder.handle("counter", (event, sequence) -> effects.incrementAndGet());

        try (Ring<Object> ring = builder.start()) {
            isAllOrNothing(self -> ring.publish((event, message) -> {}, "one"));
        }
    }

    private ActorRef<Object> counter(MailboxConfig mailbox) {
        return system.spawn(new BasicActor<Object, Void>(mailbox) {
            @Override
            @SuppressWarnings("unchecked")
            protected Void doRun() throws InterruptedException {
                while (true) {
                    Object message = receive();
                    effects.incrementAndGet();
                    if (message instanceof ReplyTo<?> reply) {
                        ((ReplyTo<Boolean>) reply).send(true);
                    }
                }
            }
        });
    }

    /** The operation has had its effect each time that it returned, and at no other. */
    private void isAllOrNothing(Worker.Order operation) throws Exception {
        effects.set(0);
        int returns = harmsNobody(operation);
        eventually().untilAsserted(() -> assertThat(effects).hasValue(returns));
    }

    /** Lets the stack overflow at each depth within the operation, and gives how often it returned all the same. */
    private int harmsNobody(Worker.Order operation) throws Exception {
        int returns = 0;
        for (int round = 0; round < DIVES; round++) {
            Dive dive = new Dive(operation);
            assertThat(crashOf(dive::run)).isInstanceOf(StackOverflowError.class);
            returns += dive.returns;
        }
        assertThat(log.messages("ended abruptly")).isEmpty();
        return returns;
    }

    /** Gives the cause of the crash, once the worker is restarted. No woven child runs on a thread, so that one is alone. */
    private Throwable crashOf(Worker.Order order) throws Exception {
        MailboxConfig mailbox = new MailboxConfig(2, OverflowPolicy.BLOCK);
        if (place == Place.THREAD) {
            return crashOf(system.spawnThread(new Worker(this, "a", mailbox)), order);
        }
        ChildSpec<Object> child = worker("a", mailbox).scheduler(scheduler);
        Supervisor tree = start(SupervisorSpec.oneForOne("root").child(child));
        Throwable cause = crashOf(tree.ref(child), order);
        assertThat(ping(tree.ref(child))).isEqualTo("a");
        tree.ref().stop();
        endOf(tree.ref());
        return cause;
    }

    private Throwable crashOf(ActorRef<Object> worker, Worker.Order order) throws Exception {
        CompletableFuture<ExitReason> end = watch(worker);
        order(worker, order);
        return ((ExitReason.Failed) end.get()).cause();
    }

    /** Recurses until the stack is full, and tries the operation in each frame on the way back. Then it crashes. */
    private static final class Dive {
        static final int ENOUGH = 20;

        private final Worker.Order operation;
        int returns;
        private StackOverflowError latest;

        Dive(Worker.Order operation) {
            this.operation = operation;
        }

        void run(Worker self) throws Exception {
            while (returns < ENOUGH / 2) { // the JVM needs much more stack for whatever it does for the first time
                operation.run(self);
                returns++;
            }
            descend(self);
            throw latest;
        }

        private void descend(Worker self) throws Exception {
            try {
                descend(self);
                if (returns < ENOUGH) {
                    operation.run(self);
                    returns++;
                }
            } catch (StackOverflowError full) {
                latest = full;
            }
        }
    }
}
