/**
 * The sequence ring buffer. A {@link dev.weft.ring.Ring} carries preallocated events through a graph of consumers. Every
 * event has a number, its <em>sequence</em>, which producers claim and publish.
 */
@NullMarked
package dev.weft.ring;

import org.jspecify.annotations.NullMarked;
