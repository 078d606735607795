package dev.weft.mailbox.internal;

import org.jspecify.annotations.Nullable;

/** A list linked through its entries, so that any of them can leave at once. Its user provides the locking. */
public final class Chain<E extends Chain.Link<E>> {
    private @Nullable E first;
    private @Nullable E last;

    public abstract static class Link<E extends Link<E>> {
        @Nullable
        E previous;

        @Nullable
        E next;

        boolean linked;

        public final boolean isLinked() {
            return linked;
        }

        public final @Nullable E next() {
            return next;
        }
    }

    public @Nullable E first() {
        return first;
    }

    public void add(E entry) {
        entry.linked = true;
        entry.previous = last;
        if (last == null) {
            first = entry;
        } else {
            last.next = entry;
        }
        last = entry;
    }

    public void remove(E entry) {
        if (entry.previous == null) {
            first = entry.next;
        } else {
            entry.previous.next = entry.next;
        }
        if (entry.next == null) {
            last = entry.previous;
        } else {
            entry.next.previous = entry.previous;
        }
        entry.previous = null;
        entry.next = null;
        entry.linked = false;
    }
}
