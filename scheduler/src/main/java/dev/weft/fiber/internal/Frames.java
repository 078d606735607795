package dev.weft.fiber.internal;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The saved frames of a fiber. It is a superclass of {@link Task} only to save an object for each.
 *
 * <p>The id of the outermost saved site is in {@code site}, so that an actor that waits in its main loop needs no array.
 * If there is a frame inside it, that id has its sign set, and the inner one's lies on top of the outer frame's ints.
 *
 * <p>Only the thread that has the fiber mounted touches these fields.
 */
public abstract class Frames {
    private static final int[] NO_INTS = {};
    private static final @Nullable Object[] NO_REFS = {};

    private int[] ints = NO_INTS;
    private @Nullable Object[] refs = NO_REFS;
    private int intCount;
    private int refCount;
    private int site;

    /** The token of the call that the root makes. */
    private int entry;

    /** From the moment that the innermost frame suspends until it is reached again. */
    private boolean suspended;

    /** How many locks this fiber holds. While it holds any, it must stay on its thread. */
    private int holds;

    Frames() {}

    /** For a caller whose frame is resumable, and which therefore runs on a fiber. */
    @SuppressWarnings("NullAway")
    public static Frames current() {
        return Carrier.current().mounted;
    }

    /** For a frame whose call has left a token behind. It takes back any but {@link Tokens#SUSPENDING}. */
    public static boolean isSuspending() {
        Carrier carrier = Carrier.current();
        if (carrier.token == Tokens.SUSPENDING) {
            return true;
        }
        carrier.token = Tokens.NONE;
        return false;
    }

    // The root

    /** Names the woven method that the next turn calls first, or {@link Tokens#NONE}. */
    protected final void setEntry(int token) {
        entry = token;
    }

    /** For a root that goes on to its next call within one turn. */
    protected final void armEntry() {
        if (Carrier.mounted() == this) {
            arm(Carrier.current());
        }
    }

    final void arm(Carrier carrier) {
        carrier.token = entry + (suspended ? 1 : 0);
    }

    /** For a root, after its call has returned. The weaver leaves alone a method of Weft's that asks this. */
    protected final boolean isRootSuspended() {
        return suspended;
    }

    /** An exception has removed the frames that were being armed, saved or restored, if any. */
    public final void abandon() {
        if (Carrier.mounted() == this) {
            Carrier.current().token = Tokens.NONE;
        }
        if (suspended) {
            suspended = false;
            dropFrames();
        }
    }

    final void dropFrames() {
        if (ints.length + refs.length > 0) { // a store that changes nothing would still pay the collector's barrier
            ints = NO_INTS;
            refs = NO_REFS;
        }
        intCount = 0;
        refCount = 0;
        site = 0;
    }

    // The innermost frame, which saves nothing

    /** Begins to suspend, unless a lock is held. The caller then returns, and is called again on resuming. */
    public final boolean trySuspend() {
        if (holds > 0) {
            return false;
        }
        suspended = true;
        Carrier.current().token = Tokens.SUSPENDING;
        return true;
    }

    /** Ends the resuming. False while there are frames to restore, which belong to what the caller called. */
    public final boolean tryResume() {
        if (site != 0) {
            return false;
        }
        suspended = false;
        return true;
    }

    // Locks

    public final void hold(String place) {
        if (holds++ == 0) {
            Carrier.current().lockedAt = place;
        }
    }

    public final void release() {
        if (holds > 0) {
            holds--;
        }
    }

    final boolean isHeld() {
        return holds > 0;
    }

    // Values

    public final void pushSite(int id) {
        int inner = site;
        if (inner != 0) {
            pushInt(inner);
            id |= Integer.MIN_VALUE;
        }
        site = id;
    }

    public final int popSite() {
        int id = site;
        site = id < 0 ? popInt() : 0;
        return id;
    }

    public final void pushInt(int value) {
        int at = intCount;
        intCount = at + 1;
        if (at < ints.length) {
            ints[at] = value;
        } else {
            growInts(at)[at] = value;
        }
    }

    private int[] growInts(int used) {
        ints = Arrays.copyOf(ints, Math.max(4, used * 2));
        return ints;
    }

    public final int popInt() {
        return ints[--intCount];
    }

    public final void pushRef(@Nullable Object value) {
        int at = refCount;
        refCount = at + 1;
        if (at < refs.length) {
            refs[at] = value;
        } else {
            growRefs(at)[at] = value;
        }
    }

    private @Nullable Object[] growRefs(int used) {
        refs = Arrays.copyOf(refs, Math.max(2, used * 2));
        return refs;
    }

    public final @Nullable Object popRef() {
        int at = --refCount;
        Object value = refs[at];
        refs[at] = null;
        return value;
    }

    /** Where the fiber is suspended, the innermost frame first. Another thread may ask, and gets a best effort. */
    public final List<StackTraceElement> savedFrames() {
        return Sites.trace(site, ints, intCount);
    }
}
