package dev.weft.fiber.internal;

import dev.weft.fiber.SchedulerConfig;
import java.util.ArrayList;
import java.util.List;

/** Carriers and turns, for an engine outside this package that decides every turn itself. */
public final class Mounts implements AutoCloseable {
    private final ForkJoinEngine services;
    private final List<CarrierPool> pools = new ArrayList<>();

    public Mounts(String name) {
        services = new ForkJoinEngine(name, SchedulerConfig.defaults());
    }

    /** Runs the loop on a new carrier. */
    public synchronized void startCarrier(Runnable loop) {
        CarrierPool pool = new CarrierPool(services, Carrier.Role.DISPATCHER, 1);
        pools.add(pool);
        pool.offer(new Job() {
            @Override
            void run(Carrier carrier) {
                loop.run();
            }
        });
    }

    /** Runs a task that is no fiber on a new thread, between two actions. */
    public void startThread(Task task, Runnable before, Runnable after) {
        services.threads
                .platform(task.name(), () -> {
                    before.run();
                    ThreadTasks.run(task);
                    after.run();
                })
                .start();
    }

    /** Has the calling thread use the engine whenever it runs no fiber. */
    public static void bindTo(Engine engine) {
        ThreadTasks.bindTo(engine);
    }

    /** For a carrier. Returns when the fiber has suspended or ended. */
    public static void runTurn(Task fiber) {
        Carrier carrier = Carrier.current();
        fiber.runTurn(carrier);
        carrier.mounted = null;
    }

    /** Whether woven code has seen it take a {@code Lock}. */
    public static boolean holdsLock(Task task) {
        return task.isHeld();
    }

    /** For the task itself. */
    public static boolean choseToPin(Task task) {
        return task.extras().chosenPins > 0;
    }

    /** Waits briefly for the threads, whose loops must have been told to end. */
    @Override
    public synchronized void close() {
        pools.forEach(CarrierPool::shutdownNow);
        services.close();
    }
}
