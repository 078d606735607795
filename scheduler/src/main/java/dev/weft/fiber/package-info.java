/**
 * Fibers, strands and schedulers.
 *
 * <p>These rules hold throughout Weft. A call that <em>waits</em> suspends a fiber, or pins it where it cannot be
 * suspended, and blocks a thread. An interrupt ends the wait with {@link java.lang.InterruptedException}, unless the
 * method says otherwise. In a strand that has been killed it throws an {@link java.lang.Error}. A timeout is never
 * early, and one of zero or less has passed at once. Null is allowed only where the type is {@code @Nullable}.
 */
@NullMarked
package dev.weft.fiber;

import org.jspecify.annotations.NullMarked;
