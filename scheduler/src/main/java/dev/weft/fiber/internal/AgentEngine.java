package dev.weft.fiber.internal;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.SchedulerConfig;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.random.RandomGenerator;

/**
 * The agent dispatcher. Its {@link Duty} decides which fiber runs. Threads, timers and the clock come from a ForkJoin
 * engine that is given no fiber, and so starts no carrier.
 */
public final class AgentEngine extends Engine {
    private final ForkJoinEngine services;
    private final Duty duty;

    private AgentEngine(String name, IdleStrategy idle, ForkJoinEngine services) {
        super(name, services.fuel);
        this.services = services;
        duty = new Duty(this, services, idle);
    }

    public static AgentEngine start(String name, IdleStrategy idle, SchedulerConfig config) {
        AgentEngine engine = new AgentEngine(name, idle, new ForkJoinEngine(name, config));
        engine.duty.begin();
        return engine;
    }

    @Override
    protected void submit(Task fiber) {
        if (fiber.ensureQueued()) {
            duty.add(fiber);
        }
    }

    @Override
    protected void submitBehindOthers(Task fiber) {
        duty.add(fiber);
    }

    @Override
    protected boolean wantsSwitch(Task task) {
        return task.isFiber();
    }

    @Override
    protected void startThread(Task task, Task.Mode mode) {
        services.startThread(task, mode);
    }

    @Override
    protected void startThread(Task task, ThreadFactory factory) {
        services.startThread(task, factory);
    }

    @Override
    protected void block(Task task, long deadline) {
        if (task.isFiber()) {
            services.pins.block(task, () -> Shift.of(Carrier.current()).pin(task, deadline));
        } else {
            services.parkThread(task, deadline);
        }
    }

    @Override
    protected void unblock(Task task) {
        if (task.isFiber()) {
            Shift.of((Carrier) task.thread()).rejoin();
        } else {
            services.unblock(task);
        }
    }

    @Override
    public Timer startTimer(long deadline, Runnable callback) {
        return services.startTimer(deadline, callback);
    }

    @Override
    public Executor blockingPool() {
        return services.blockingPool();
    }

    @Override
    public long nanoTime() {
        return services.nanoTime();
    }

    @Override
    public long pinCount() {
        return services.pinCount();
    }

    @Override
    public boolean isServiceThread() {
        return services.isServiceThread();
    }

    @Override
    public RandomGenerator random() {
        return services.random();
    }

    @Override
    public void close() {
        ForkJoinEngine.endTasksOf(this);
        duty.close();
        services.close();
    }
}
