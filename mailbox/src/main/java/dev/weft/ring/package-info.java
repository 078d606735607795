/**
 * The sequence ring buffer. A {@link dev.weft.ring.Ring} carries preallocated events through a graph of consumers.
 *
 * <p>Beneath it, and beneath ring mailboxes, every slot that is ever filled has a number, its <em>sequence</em>. Producers claim and
 * publish sequences through a {@link dev.weft.ring.Sequencer}; consumers report their progress in a
 * {@link dev.weft.ring.Sequence}, which <em>gates</em> the producers so that they never overwrite an unread slot.
 */
@NullMarked
package dev.weft.ring;

import org.jspecify.annotations.NullMarked;
