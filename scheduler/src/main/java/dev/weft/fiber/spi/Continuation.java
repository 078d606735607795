package dev.weft.fiber.spi;

import dev.weft.fiber.internal.Carrier;
import dev.weft.fiber.internal.Frames;
import dev.weft.fiber.internal.Headroom;
import dev.weft.fiber.internal.Tokens;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The protocol by which woven code saves and restores its frames.
 *
 * <p>A frame is <em>resumable</em> when it and every frame between it and the fiber's root can be saved. The proof is
 * handed up the stack: a resumable frame calls {@link #arm} just before a call that it knows will land in a woven method,
 * and that method's prologue, {@link #enter}, takes the token. A method reached in any other way finds no token of its
 * own, runs as plain code and arms nothing.
 *
 * <p>{@link #suspend()} makes {@link #returned} true, and each frame pushes its live values and returns, the innermost
 * first. To resume, the root arms its call again, in the mode {@link #RESUMING}; each frame pops its values, arms in that
 * mode, and repeats its call, until {@code suspend()} is reached again.
 *
 * <p>All this passes through one word of the carrier thread. The JIT knows that the thread is the same throughout a
 * compiled method, so where it inlines a call it sees that the token is the one just stored, and drops the prologue.
 */
public final class Continuation {
    /** The mode of a resumable frame that runs from its start, or that has been restored. */
    public static final int FRESH = 0;

    /** The mode of a frame that is to be restored. */
    public static final int RESUMING = 1;

    /** The mode of a frame that is not resumable. */
    public static final int PLAIN = 2;

    private static final int SUSPEND = Tokens.of(Continuation.class, "suspend()Z");

    private Continuation() {}

    /** A woven method's prologue. Gives the mode of its frame. */
    public static int enter(int token) {
        Thread thread = Thread.currentThread();
        return thread.getClass() == Carrier.class ? take((Carrier) thread, token) : PLAIN;
    }

    private static int take(Carrier carrier, int token) {
        int left = carrier.token;
        if (left == token) {
            carrier.token = Tokens.NONE;
            return FRESH;
        }
        if (left == token + RESUMING) {
            carrier.token = Tokens.NONE;
            return RESUMING;
        }
        if (left < 0 && (left & RESUMING) == 0) {
            carrier.token = Tokens.NONE; // the call went astray, and nothing under this plain frame may take its token
        }
        return PLAIN;
    }

    /** For a resumable frame, with the token of the method that it is about to call. Gives the frame's new mode. */
    public static int arm(int token, int mode) {
        Carrier.current().token = token + mode;
        return FRESH;
    }

    /**
     * Follows every call that may have been armed, and tells whether to save the frame. It takes back a token that nobody
     * took, as when another tool has made the callee return ahead of its prologue.
     */
    public static boolean returned(int mode) {
        return mode == FRESH && Carrier.current().token != Tokens.NONE && Frames.isSuspending();
    }

    /** Follows the prologue of a method that calls {@link #caught}, which would skip its handler if it overflowed the stack. */
    public static void reserve() {
        Headroom.forHandlers();
    }

    /**
     * Opens every exception handler that an armed call can throw to. The JVM can throw between arming and the prologue, or while
     * frames are saved or restored; what was under way then ends with the frames that the exception removed.
     */
    public static void caught(int mode) {
        if (mode != PLAIN) {
            Frames.current().abandon();
        }
    }

    /**
     * The one place where a fiber leaves its thread. The weaver treats it as a woven method.
     *
     * @return true after suspending and resuming; false at once if the fiber cannot be suspended here
     */
    public static boolean suspend() {
        int mode = enter(SUSPEND);
        return mode == FRESH
                ? Frames.current().trySuspend()
                : mode == RESUMING && Frames.current().tryResume();
    }

    /** Makes a call under which nothing suspends. The weaver leaves this package alone, so the call is never armed. */
    public static <T extends @Nullable Object> T callPinned(Callable<T> call) throws Exception {
        return call.call();
    }

    /** Follows taking a lock at that place. Keeps the current fiber, if any, on its thread until a {@link #release()}. */
    public static void hold(String place) {
        Frames mounted = Carrier.mounted();
        if (mounted != null) {
            mounted.hold(place);
        }
    }

    /** Follows a {@code tryLock}, and passes its result on. */
    public static boolean holdIf(boolean locked, String place) {
        if (locked) {
            hold(place);
        }
        return locked;
    }

    /** Undoes one {@link #hold}. Ignored when there is none, since the lock may have been taken by unwoven code. */
    public static void release() {
        Frames mounted = Carrier.mounted();
        if (mounted != null) {
            mounted.release();
        }
    }

    /** Ends the saving of a frame. */
    public static void pushSite(int id) {
        Frames.current().pushSite(id);
    }

    public static void pushInt(int value) {
        Frames.current().pushInt(value);
    }

    public static void pushLong(long value) {
        pushInt((int) value);
        pushInt((int) (value >>> 32));
    }

    public static void pushFloat(float value) {
        pushInt(Float.floatToRawIntBits(value));
    }

    public static void pushDouble(double value) {
        pushLong(Double.doubleToRawLongBits(value));
    }

    public static void pushRef(@Nullable Object value) {
        Frames.current().pushRef(value);
    }

    /** Begins the restoring of a frame. Only the low bits of the result, the site's index, are as they were pushed. */
    public static int popSite() {
        return Frames.current().popSite();
    }

    public static int popInt() {
        return Frames.current().popInt();
    }

    public static long popLong() {
        long high = popInt();
        return high << 32 | Integer.toUnsignedLong(popInt());
    }

    public static float popFloat() {
        return Float.intBitsToFloat(popInt());
    }

    public static double popDouble() {
        return Double.longBitsToDouble(popLong());
    }

    public static @Nullable Object popRef() {
        return Frames.current().popRef();
    }
}
