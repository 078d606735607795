package dev.weft.fiber;

import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.KilledError;
import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.MountHook;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Weaving;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** The task behind a {@link Fiber}: it runs the body and keeps the outcome, which {@code ended} publishes. */
final class FiberTask<V extends @Nullable Object> extends Task {
    private static final ClassValue<Integer> CALL_TOKENS = Weaving.tokensFor("call", "()Ljava/lang/Object;");

    final Latch ended = new Latch("the end of a fiber");

    private final Strand handle;
    private final @Nullable String name;
    private @Nullable Callable<? extends V> body;
    private @Nullable V value;
    private @Nullable Throwable failure;

    FiberTask(Strand handle, @Nullable String name, Callable<? extends V> body) {
        this.handle = handle;
        this.name = name;
        this.body = body;
    }

    void launch(Engine engine, Class<?> usersCode) {
        MountHook.Maker contexts = engine.fiberContexts;
        if (contexts != null) {
            setMountHook(contexts.make());
        }
        enlist(engine);
        start(Weaving.hasSeen(usersCode) ? Mode.FIBER : Mode.UNWOVEN);
    }

    @Override
    @SuppressWarnings("NullAway") // the body is cleared only when it has ended
    protected boolean tryBecomeFiber() {
        setEntry(CALL_TOKENS.get(body.getClass()));
        return Weaving.hasSeen(FiberTask.class);
    }

    /** A root, so that it saves no frame of its own under every wait. */
    @Override
    @SuppressWarnings("NullAway")
    protected void body() {
        try {
            V result = body.call();
            if (isRootSuspended()) {
                return;
            }
            value = result;
        } catch (Throwable thrown) {
            abandon();
            fail(thrown);
        }
        body = null;
        ended.open();
    }

    private void fail(Throwable thrown) {
        failure = thrown;
        if (!ended.isAwaited() && !(thrown instanceof KilledError || thrown instanceof InterruptedException)) {
            Log.FIBERS.warn(this + " failed", thrown);
        }
    }

    @SuppressWarnings("NullAway") // null only if the body returned null
    V result() throws ExecutionException {
        if (failure != null) {
            throw new ExecutionException(this + " failed", failure);
        }
        return value;
    }

    @Override
    public Strand handle() {
        return handle;
    }

    @Override
    public String name() {
        return name != null ? name : "fiber#" + id();
    }
}
