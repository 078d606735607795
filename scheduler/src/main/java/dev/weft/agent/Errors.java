package dev.weft.agent;

import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.LogLimit;
import dev.weft.fiber.internal.Task;
import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/** Where the errors under one driver go: to the user's handler, or else to the log. For the driver's strand alone. */
final class Errors {
    private final @Nullable AgentErrorHandler handler;
    private @Nullable LogLimit log;

    Errors(@Nullable AgentErrorHandler handler) {
        this.handler = handler;
    }

    void handle(Life driver, Life source, Throwable error) {
        if (handler == null) {
            log(source, error);
            return;
        }
        try {
            handler.onError(source.agent, error);
        } catch (Throwable thrown) {
            driver.rethrowKill(thrown);
            if (!thrown.equals(error) && !error.equals(thrown.getCause())) {
                thrown.addSuppressed(error);
            }
            Log.AGENTS.log(Level.ERROR, () -> driver + " has failed, since its error handler threw", thrown);
            driver.failQuietly(thrown);
        }
    }

    private void log(Life source, Throwable error) {
        if (log == null) {
            log = new LogLimit(Task.current().engine());
        }
        String outcome = source.isLive() ? " threw, and goes on" : " has failed";
        log.log(
                new LogLimit.Topic(Log.AGENTS, Level.ERROR, source.role, error.getClass()),
                () -> source + outcome,
                error);
    }

    void close() {
        if (log != null) {
            log.closeAll();
        }
    }
}
