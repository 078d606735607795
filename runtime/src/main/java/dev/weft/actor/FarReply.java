package dev.weft.actor;

import dev.weft.fiber.internal.Task;
import org.jspecify.annotations.Nullable;

/** The slot of an ask that came from another JVM. */
final class FarReply extends Reply<@Nullable Object> {
    private final FarAsker farAsker;

    FarReply(Ref<?> target, FarAsker farAsker) {
        super(target, Task.current());
        this.farAsker = farAsker;
    }

    @Override
    void tellAsker() {
        NoReply none = noReply();
        if (none == null) {
            farAsker.onReply(result());
        } else {
            farAsker.onNoReply(none.reason(), none.cause());
        }
    }
}
