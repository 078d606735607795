package dev.weft.channel.internal;

import dev.weft.mailbox.internal.Chain;
import dev.weft.mailbox.internal.Waiter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A receiver's place in line, and the message that it is handed. One that is resumed with none must look again. */
public final class Receipt extends Chain.Link<Receipt> {
    static final Receipt EMPTY = new Receipt(null);

    /** Null for a receiver that joins no line. */
    final @Nullable Waiter waiter;

    @Nullable
    Object message;

    /** A ticker is handed nothing, and keeps here the sequence that it waits for. */
    long bits;

    Receipt(@Nullable Waiter waiter) {
        this.waiter = waiter;
    }

    void fill(@Nullable Object message, long bits) {
        this.message = message;
        this.bits = bits;
    }

    public boolean isFilled() {
        return message != null;
    }

    public long bits() {
        return bits;
    }

    boolean tryClaim() {
        return waiter != null && waiter.tryClaim();
    }

    /** For a receiver that waits. */
    Waiter waiter() {
        return Objects.requireNonNull(waiter);
    }

    void resume() {
        if (waiter != null) {
            waiter.resume();
        }
    }
}
