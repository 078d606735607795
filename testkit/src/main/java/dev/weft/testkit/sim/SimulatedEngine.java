package dev.weft.testkit.sim;

import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Mounts;
import dev.weft.fiber.internal.Task;
import dev.weft.testkit.sim.Player.OfTask;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The scheduler of one run. It has no fuel, so every operation of every strand is a switch point. */
final class SimulatedEngine extends Engine {
    private final Run run;
    private final Stage stage;
    private final Clock clock;
    private final Director director;
    private final List<@Nullable OfTask> strands = new ArrayList<>();
    private final List<Agenda> agendas = new ArrayList<>();
    private long pins;

    SimulatedEngine(Run run, Stage stage, Clock clock, Director director) {
        super("simulation", 0);
        this.run = run;
        this.stage = stage;
        this.clock = clock;
        this.director = director;
    }

    Player playerWithId(int id) {
        return id == 0 ? clock : id < 0 ? agendas.get(-id - 1) : Objects.requireNonNull(strands.get(id - 1));
    }

    Player newest() {
        return playerWithId(strands.size());
    }

    Agenda newAgenda(String name) {
        agendas.add(new Agenda(run, -agendas.size() - 1, name));
        return agendas.get(agendas.size() - 1);
    }

    @Override
    protected void submit(Task task) {
        if (!stage.admitsCaller()) {
            return;
        }
        int index = (int) task.id() - 1;
        while (strands.size() <= index) {
            strands.add(null);
        }
        if (strands.get(index) == null) {
            strands.set(index, new OfTask(task));
        }
        director.makeReady(playerWithId(index + 1));
    }

    @Override
    protected void submitBehindOthers(Task fiber) {
        submit(fiber);
    }

    @Override
    protected void startThread(Task task, Task.Mode mode) {
        submit(task);
    }

    @Override
    protected void unblock(Task task) {
        submit(task);
        for (LockConflict conflict : run.conflicts) {
            if (conflict.afterWaking() && conflict.step() == director.steps && conflict.owner() == task.id()) {
                OfTask self = inStep(Task.current());
                if (self != null) {
                    director.bar(self, playerWithId(conflict.owner()));
                    director.makeReady(self);
                    stage.pause(self);
                }
                return;
            }
        }
    }

    /** Null for a timer, an agenda or an invariant, which run to their ends. */
    private @Nullable OfTask inStep(Task task) {
        if (!stage.admitsCaller()) {
            task.kill();
            return null;
        }
        return !director.deciding && director.current instanceof OfTask strand && strand.task == task ? strand : null;
    }

    @Override
    protected boolean wantsSwitch(Task task) {
        return inStep(task) != null;
    }

    @Override
    protected void beforeEffect(Task task) {
        OfTask self = inStep(task);
        if (self != null && !Mounts.holdsLock(task)) {
            director.makeReady(self);
            stage.pause(self);
        }
    }

    @Override
    protected void block(Task task, long deadline) {
        OfTask self = inStep(task);
        if (stage.isOver()) {
            throw new Stage.Over();
        } else if (self == null) {
            throw new IllegalStateException("In a simulation a timer, a node's loop or an invariant cannot wait");
        }
        if (task.isFiber() && !Mounts.choseToPin(task)) {
            pins++;
            run.onPin(task);
        }
        Timer alarm = deadline == Task.NEVER ? null : startTimer(deadline, () -> director.makeReady(self));
        stage.pause(self);
        if (alarm != null) {
            alarm.cancel();
        }
    }

    @Override
    public Timer startTimer(long deadline, Runnable callback) {
        if (!stage.admitsCaller()) {
            return () -> {};
        }
        long late = deadline == Task.NEVER ? deadline : deadline + run.hazards.delayOfTimer();
        return clock.start(late < 0 ? Task.NEVER : late, callback);
    }

    @Override
    public void note(Deed deed, @Nullable Object target, @Nullable Object detail) {
        if (stage.admitsCaller()) {
            run.onDeed(deed, target, detail);
        }
    }

    @Override
    public <T> @Nullable T standIn(Class<T> type) {
        return type.cast(run.host().standIn(type.getName()));
    }

    @Override
    public boolean isSimulated() {
        return true;
    }

    @Override
    public Executor blockingPool() {
        return call -> execute(Task.Mode.THREAD, call);
    }

    @Override
    public long nanoTime() {
        return clock.now();
    }

    /** Each player has a stream of its own, so that what it draws does not change with the order of the others. */
    @Override
    public RandomGenerator random() {
        Player player = director.current;
        if (player.random == null) {
            player.random =
                    new SplittableRandom(new SplittableRandom(run.seed).nextLong() + 0x10001L * player.id).split();
        }
        return player.random;
    }

    @Override
    public RandomGenerator newSecretRandom() {
        return new SplittableRandom(random().nextLong());
    }

    @Override
    public long pinCount() {
        return pins;
    }

    /** It stands in for many schedulers, and ends only with its run. */
    @Override
    public void close() {}
}
