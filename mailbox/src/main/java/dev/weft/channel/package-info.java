/**
 * Queues between strands. {@link dev.weft.channel.Channels} makes and transforms them, and
 * {@link dev.weft.channel.Select} waits on several. They wait as {@link dev.weft.fiber} describes.
 */
@NullMarked
package dev.weft.channel;

import org.jspecify.annotations.NullMarked;
