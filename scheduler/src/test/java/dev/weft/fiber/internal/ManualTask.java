package dev.weft.fiber.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * A task whose turns a test runs by hand. Only a carrier can suspend, and a model checker's threads are not carriers,
 * so this leaves the marks that a suspending {@link Task#park} leaves. Mounting, going idle and waking are Task's own.
 */
public abstract class ManualTask extends Task {
    private static final VarHandle ENGINE = field(Task.class, "engine", Engine.class);
    private static final VarHandle YIELDING = field(Task.class, "yielding", boolean.class);
    private static final VarHandle BLOCKER = field(Parker.class, "blocker", Blocker.class);
    private static final VarHandle NUDGED = field(Parker.class, "nudged", boolean.class);
    private static final VarHandle SUSPENDED = field(Frames.class, "suspended", boolean.class);

    private static VarHandle field(Class<?> owner, String name, Class<?> type) {
        try {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).findVarHandle(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    /** One turn. Gives what to park on, or null to end. */
    protected abstract Blocker turn();

    /** Makes this turn end as a yield does. */
    protected final void markYielding() {
        YIELDING.set(this, true);
    }

    /** Starts without enlisting, so that an engine can serve many scenarios and remember none. */
    public final void startOn(ManualEngine engine) {
        ENGINE.set(this, engine);
        start(Mode.FIBER);
    }

    /** Runs code as a thread strand of the engine, on the calling thread, which should be one made for the scenario. */
    public static void runAsStrandOf(ManualEngine engine, Runnable code) {
        Throwable[] failure = new Throwable[1];
        ManualTask task = new ManualTask() {
            @Override
            protected Blocker turn() {
                try {
                    code.run();
                } catch (RuntimeException | AssertionError thrown) {
                    failure[0] = thrown;
                }
                return null;
            }
        };
        ENGINE.set(task, engine);
        ThreadTasks.run(task);
        if (failure[0] != null) {
            throw new AssertionError(failure[0]);
        }
    }

    @Override
    protected final void body() {
        if (isRootSuspended()) {
            SUSPENDED.set(this, false);
            NUDGED.setVolatile(this, false);
        }
        Blocker awaited = turn();
        if (awaited != null) {
            BLOCKER.set(this, awaited);
            SUSPENDED.set(this, true);
        }
    }

    @Override
    public final String name() {
        return "manual";
    }
}
