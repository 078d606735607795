package dev.weft.supervision;

import dev.weft.actor.Actor;
import dev.weft.actor.ExitReason;
import dev.weft.agent.Agent;
import dev.weft.agent.AgentControl;
import dev.weft.agent.AgentRunner;
import dev.weft.agent.IdleStrategy;
import dev.weft.channel.Channel;
import dev.weft.channel.Channels;
import dev.weft.channel.Select;
import dev.weft.fiber.Strand;
import dev.weft.fiber.internal.KilledError;
import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.Task;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * An actor that stands for an agent on a thread of its own, so that the agent can be a supervisor's child:
 * {@code ChildSpec.of("feed", () -> new SupervisedAgent(new Feed(), IdleStrategy.backoff()))}.
 *
 * <p>The agent's start hook is the actor's {@code init()}, and its first error is the actor's crash. If it ends itself,
 * the actor ends normally. A stop ends it after its present step, and a kill interrupts that step. The actor outlives
 * the close hook, so a successor runs beside it only if it ignores that interrupt for the system's kill grace.
 */
public final class SupervisedAgent extends Actor<Void, Void> {
    private static final Duration FOR_EVER = ChronoUnit.FOREVER.getDuration();

    private final Agent agent;
    private final AgentRunner.Builder settings;
    private final Latch started = new Latch("the start of an agent");

    /** Closed, and never sent to. */
    private final Channel<Boolean> closing = Channels.newChannel(1);

    private @Nullable AgentRunner runner;
    private volatile boolean hurried;

    // Written by the agent's thread.
    private volatile @Nullable Strand strand;
    private volatile @Nullable Throwable failure;
    private volatile boolean begun;

    /** On a daemon thread that is named after the agent's role. Each start needs a new actor, agent and strategy. */
    public SupervisedAgent(Agent agent, IdleStrategy idle) {
        super(agent.roleName());
        this.agent = agent;
        Observed observed = new Observed();
        settings = AgentRunner.builder(observed, idle).onError((source, error) -> observed.crash(error));
    }

    /** On a thread of the factory. */
    public SupervisedAgent(Agent agent, IdleStrategy idle, ThreadFactory threads) {
        this(agent, idle);
        settings.threadFactory(threads);
    }

    @Override
    protected void init() throws Exception {
        runner = settings.start();
        try {
            started.await();
        } catch (InterruptedException | KilledError givenUp) {
            endAgent();
            throw givenUp;
        }
        if (!begun) {
            endAgent();
            throwFailure();
        }
    }

    @Override
    @SuppressWarnings("NullAway") // null is the only Void
    protected Void doRun() throws Exception {
        Select.byPriority(Select.receive(closing, end -> true), Select.receive(mailbox(), none -> true));
        endAgent();
        throwFailure();
        return null;
    }

    @Override
    protected void onStop(ExitReason reason) throws Exception {
        endAgent();
        throwFailure();
    }

    private void endAgent() {
        AgentRunner ending = Objects.requireNonNull(runner);
        if (Task.current().isKilled()) {
            hurry(); // first, so that the interrupt cannot hit the close hook
        }
        ending.end();
        try {
            ending.awaitEnd(FOR_EVER);
        } catch (InterruptedException | KilledError impatient) {
            hurry();
            Task self = Task.current();
            boolean before = self.setShielded(true);
            try {
                endAgent();
            } finally {
                self.setShielded(before);
            }
        }
    }

    private void hurry() {
        if (!hurried) {
            hurried = true;
            Strand stuck = strand;
            if (stuck != null) {
                stuck.interrupt();
            }
        }
    }

    private void throwFailure() throws Exception {
        Throwable thrown = failure;
        if (thrown instanceof Error error) {
            throw error;
        } else if (thrown != null) {
            throw thrown instanceof Exception exception ? exception : new ExecutionException(thrown);
        }
    }

    private final class Observed implements Agent {
        private @Nullable AgentControl control;

        void crash(Throwable error) {
            Throwable first = failure;
            if (first == null) {
                failure = error;
            } else if (!first.equals(error)) {
                first.addSuppressed(error);
            }
            Objects.requireNonNull(control).end();
        }

        @Override
        public void onStart(AgentControl given) throws Exception {
            control = given;
            strand = Strand.current();
            if (hurried) {
                Strand.current().interrupt();
            }
            try {
                agent.onStart(given);
                begun = failure == null; // a composite reports its members' errors, and returns
            } finally {
                started.open();
            }
        }

        @Override
        public int doWork() throws Exception {
            return agent.doWork();
        }

        @Override
        public void onClose() throws Exception {
            try {
                agent.onClose();
            } finally {
                closing.close();
            }
        }

        @Override
        public String roleName() {
            return agent.roleName();
        }
    }
}
