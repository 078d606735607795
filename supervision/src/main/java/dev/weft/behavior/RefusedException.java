package dev.weft.behavior;

import org.jspecify.annotations.Nullable;

/**
 * An expected failure of a call. Thrown at any depth while a behaviour handles a call, it goes to the caller, and the
 * behaviour carries on. Where there is no caller to tell, it is a crash like any other exception.
 */
public class RefusedException extends RuntimeException {
    /** With no cause. */
    public RefusedException(String message) {
        super(message);
    }

    /** With what made the call fail, if anything. */
    public RefusedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Fails the call that the message is, or else throws this. */
    final void answer(Object message) {
        if (!(message instanceof Call<?> call)) {
            throw this;
        }
        call.reply().fail(this);
    }
}
