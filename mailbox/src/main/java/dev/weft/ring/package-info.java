/**
 * The sequence ring buffer. Every slot that is ever filled has a number, its <em>sequence</em>. Producers claim and
 * publish sequences through a {@link dev.weft.ring.Sequencer}; consumers report their progress in a
 * {@link dev.weft.ring.Sequence}, which <em>gates</em> the producers so that they never overwrite an unread slot.
 */
@NullMarked
package dev.weft.ring;

import org.jspecify.annotations.NullMarked;
