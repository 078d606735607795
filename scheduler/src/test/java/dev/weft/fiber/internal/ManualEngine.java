package dev.weft.fiber.internal;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;

/** Records submissions, and runs them on whichever thread the test chooses. Its clock stands still. */
public final class ManualEngine extends Engine {
    private final Queue<Task> submitted = new ArrayDeque<>();
    private volatile boolean unblocked;

    public ManualEngine() {
        super("manual", Short.MAX_VALUE);
    }

    /** Forgets what an earlier scenario left behind. */
    public synchronized void reset() {
        submitted.clear();
        unblocked = false;
    }

    /** Runs turns until none is due. */
    public void runAll() {
        for (Task task = take(); task != null; task = take()) {
            task.runTurn(null);
        }
    }

    /** Runs turns of these tasks as a carrier's chain does, where each claim is the fence for parking the one before. */
    public static void runChain(Task... tasks) {
        Task leaving = null;
        for (Task task : tasks) {
            leaving = task.runTurnAfter(leaving, null) ? task : null;
        }
        if (leaving != null) {
            leaving.parkSuspended();
        }
    }

    public synchronized int due() {
        return submitted.size();
    }

    private synchronized Task take() {
        return submitted.poll();
    }

    @Override
    protected synchronized void submit(Task fiber) {
        submitted.add(fiber);
    }

    @Override
    protected void submitBehindOthers(Task fiber) {
        submit(fiber);
    }

    @Override
    protected void startThread(Task task, Task.Mode mode) {
        submit(task);
    }

    /** For one task at a time. It spins, since a model checker lets a real park return without cause. */
    @Override
    protected void block(Task task, long deadline) {
        while (!unblocked) {
            Thread.onSpinWait();
        }
        unblocked = false;
    }

    @Override
    protected void unblock(Task task) {
        unblocked = true;
    }

    @Override
    protected boolean wantsSwitch(Task task) {
        return false;
    }

    @Override
    public long nanoTime() {
        return 0;
    }

    @Override
    public Timer startTimer(long deadline, Runnable callback) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Executor blockingPool() {
        throw new UnsupportedOperationException();
    }

    @Override
    public RandomGenerator random() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
}
