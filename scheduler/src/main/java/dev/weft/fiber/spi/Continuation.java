package dev.weft.fiber.spi;

import dev.weft.fiber.internal.Carrier;
import dev.weft.fiber.internal.Sites;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The saved frames of a fiber, and the protocol by which woven code saves and restores them.
 *
 * <p>A frame is <em>resumable</em> when it and every frame between it and the fiber's root can be saved. The proof is
 * handed up the stack: a resumable frame calls {@link #arm(int)} just before a call that it knows will land in a woven
 * method, and that method's prologue, {@link #enter(int)}, takes the token. A method reached in any other way finds no
 * token, runs as plain code and arms nothing. The token names the method that it is meant for, because another tool may
 * have put calls ahead of that prologue.
 *
 * <p>{@link #suspend()} returns with {@link #isSuspending()} set, and each frame pushes its live values and returns,
 * the innermost first. To resume, the root method is called again with {@link #isResuming()} set; each frame pops its
 * values, arms, and repeats its call, until {@code suspend()} is reached again.
 *
 * <p>Only the thread that has the fiber mounted touches these fields.
 */
public abstract class Continuation {
    private static final int[] NO_INTS = {};
    private static final @Nullable Object[] NO_REFS = {};

    // Any other token is negative, and stands for a method's name.
    private static final int NO_TOKEN = 0;
    private static final int ANY_METHOD = 1;

    private int[] ints = NO_INTS;
    private @Nullable Object[] refs = NO_REFS;
    private int intCount;
    private int refCount;
    private int token;
    private boolean suspending;
    private boolean resuming;

    /** How many locks this fiber holds. While it holds any, it must stay on its thread. */
    private int holds;

    protected Continuation() {}

    /** A woven method's prologue. Gives the continuation if the method's frame is resumable. */
    public static @Nullable Continuation enter(int name) {
        Continuation mounted = Carrier.mounted();
        return mounted != null && mounted.takeToken(name) ? mounted : null;
    }

    /** The prologue of a method that is woven by hand, which takes any token. */
    public static @Nullable Continuation enter() {
        Continuation mounted = Carrier.mounted();
        if (mounted == null || mounted.token == NO_TOKEN) {
            return null;
        }
        mounted.token = NO_TOKEN;
        return mounted;
    }

    private boolean takeToken(int name) {
        int taken = token;
        token = NO_TOKEN;
        return taken == name || taken == ANY_METHOD;
    }

    /**
     * The one place where a fiber leaves its thread. The weaver treats it as a woven method.
     *
     * @return true after suspending and resuming; false at once if the fiber cannot be suspended here
     */
    public static boolean suspend() {
        Continuation self = enter();
        if (self == null || self.holds > 0) {
            return false;
        }
        if (self.resuming) {
            self.resuming = false;
        } else {
            self.suspending = true;
        }
        return true;
    }

    /**
     * For a method that is woven by hand and saves no frame: begins to suspend, unless a lock is held. The method then
     * returns, and is called again on resuming.
     */
    public final boolean trySuspend() {
        if (holds > 0) {
            return false;
        }
        suspending = true;
        return true;
    }

    /** For such a method. False while there are frames to restore, which belong to what it called. */
    public final boolean isResumed() {
        if (resuming) {
            if (intCount > 0) {
                return false;
            }
            resuming = false;
        }
        return true;
    }

    /** Makes a call under which nothing suspends. The weaver leaves this package alone, so the call is never armed. */
    public static <T extends @Nullable Object> T callPinned(Callable<T> call) throws Exception {
        return call.call();
    }

    /** Keeps the current fiber, if any, on its thread until a matching {@link #release()}. Follows taking a lock. */
    public static void hold() {
        Continuation mounted = Carrier.mounted();
        if (mounted != null) {
            mounted.holds++;
        }
    }

    /** Follows a {@code tryLock}, and passes its result on. */
    public static boolean holdIf(boolean locked) {
        if (locked) {
            hold();
        }
        return locked;
    }

    /** Undoes one {@link #hold()}. Ignored when there is none, since the lock may have been taken by unwoven code. */
    public static void release() {
        Continuation mounted = Carrier.mounted();
        if (mounted != null && mounted.holds > 0) {
            mounted.holds--;
        }
    }

    public final void arm(int name) {
        token = name;
    }

    /** For code that is woven by hand: leaves a token that any method may take. */
    public final void arm() {
        token = ANY_METHOD;
    }

    /**
     * Follows every call that may have been armed, and tells whether to save the frame. It takes back a token that nobody
     * took, as when another tool has made the callee return ahead of its prologue.
     */
    public final boolean returned() {
        token = NO_TOKEN;
        return suspending;
    }

    public final boolean isSuspending() {
        return suspending;
    }

    public final boolean isResuming() {
        return resuming;
    }

    /**
     * Opens every exception handler that an armed call can throw to. The JVM can throw between arming and the prologue, or while
     * frames are saved or restored; what was under way then ends with the frames that the exception removed.
     */
    public final void caught() {
        token = NO_TOKEN;
        if (suspending || resuming) {
            suspending = false;
            resuming = false;
            dropFrames();
        }
    }

    public final void pushInt(int value) {
        int at = intCount;
        if (at >= ints.length) {
            ints = Arrays.copyOf(ints, Math.max(4, at * 2));
        }
        ints[at] = value;
        intCount = at + 1;
    }

    public final void pushLong(long value) {
        pushInt((int) value);
        pushInt((int) (value >>> 32));
    }

    public final void pushFloat(float value) {
        pushInt(Float.floatToRawIntBits(value));
    }

    public final void pushDouble(double value) {
        pushLong(Double.doubleToRawLongBits(value));
    }

    public final void pushRef(@Nullable Object value) {
        int at = refCount;
        if (at >= refs.length) {
            refs = Arrays.copyOf(refs, Math.max(2, at * 2));
        }
        refs[at] = value;
        refCount = at + 1;
    }

    public final int popInt() {
        return ints[--intCount];
    }

    public final long popLong() {
        long high = popInt();
        return high << 32 | Integer.toUnsignedLong(popInt());
    }

    public final float popFloat() {
        return Float.intBitsToFloat(popInt());
    }

    public final double popDouble() {
        return Double.longBitsToDouble(popLong());
    }

    public final @Nullable Object popRef() {
        int at = --refCount;
        Object value = refs[at];
        refs[at] = null;
        return value;
    }

    /** Called by the root once the frames are saved: its next call of the root method restores them. */
    protected final void finishSuspending() {
        suspending = false;
        resuming = true;
    }

    public final boolean isHeld() {
        return holds > 0;
    }

    /** Where the fiber is suspended, the innermost frame first. Another thread may ask, and gets a best effort. */
    public final List<StackTraceElement> savedFrames() {
        return Sites.trace(ints, intCount);
    }

    protected final void dropFrames() {
        ints = NO_INTS;
        refs = NO_REFS;
        intCount = 0;
        refCount = 0;
    }
}
