package dev.weft.actor;

import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Task;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;

/** Runs nothing, so that a model check can play each part on a thread of its own. */
final class ManualEngine extends Engine {
    ManualEngine() {
        super("manual", Short.MAX_VALUE);
    }

    @Override
    protected void submit(Task fiber) {}

    @Override
    protected void submitBehindOthers(Task fiber) {}

    @Override
    protected boolean wantsSwitch(Task task) {
        return false;
    }

    @Override
    protected void startThread(Task task, Task.Mode mode) {}

    @Override
    protected void block(Task task, long deadline) {
        throw new AssertionError(task + " waits");
    }

    @Override
    protected void unblock(Task task) {}

    @Override
    public Timer startTimer(long deadline, Runnable callback) {
        return () -> {};
    }

    @Override
    public Executor blockingPool() {
        return Runnable::run;
    }

    @Override
    public long nanoTime() {
        return 0;
    }

    @Override
    public RandomGenerator random() {
        return new Random(0);
    }

    @Override
    public void close() {}
}
