package dev.weft.fiber.internal;

import static dev.weft.testing.Schedulers.eventually;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;

/** Runs one task on a thread, and notes its sleeps and switch points. A sleep moves the clock and takes no time. */
public final class SkippingEngine extends Engine {
    public final List<String> pauses = new ArrayList<>();
    private long now;
    private Runnable lastMoment;
    private Runnable stall;

    public SkippingEngine() {
        super("skipping", 0);
    }

    /** The next sleep ends early. The task then stalls as it reads the clock: this happens, and then its deadline passes. */
    public void atTheLastMoment(Runnable event) {
        lastMoment = event;
    }

    @Override
    protected void submit(Task fiber) {
        startThread(fiber, Task.Mode.THREAD);
    }

    @Override
    protected void submitBehindOthers(Task fiber) {
        throw new UnsupportedOperationException();
    }

    @Override
    protected void startThread(Task task, Task.Mode mode) {
        new Thread(() -> ThreadTasks.run(task)).start();
    }

    @Override
    protected boolean wantsSwitch(Task task) {
        pauses.add("yield");
        return false;
    }

    @Override
    protected void block(Task task, long deadline) {
        pauses.add((deadline - now) + " ns");
        if (lastMoment == null) {
            now = deadline;
            return;
        }
        Runnable event = lastMoment;
        Blocker awaited = task.waitingFor();
        lastMoment = null;
        stall = () -> {
            event.run();
            eventually().until(awaited::isReady);
            now = deadline;
        };
    }

    @Override
    protected void unblock(Task task) {}

    @Override
    public long nanoTime() {
        Runnable due = stall;
        stall = null;
        if (due != null) {
            due.run();
        }
        return now;
    }

    @Override
    public Timer startTimer(long deadline, Runnable callback) {
        return () -> {}; // block() reaches every deadline by itself
    }

    @Override
    public Executor blockingPool() {
        throw new UnsupportedOperationException();
    }

    @Override
    public RandomGenerator random() {
        return new Random(0);
    }

    @Override
    public void close() {}
}
