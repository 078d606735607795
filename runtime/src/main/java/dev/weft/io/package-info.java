/**
 * TCP, UDP, files and name look-ups, as calls that hold no carrier while they wait. {@link dev.weft.io.Endpoint} has
 * the rules of all sockets.
 */
@NullMarked
package dev.weft.io;

import org.jspecify.annotations.NullMarked;
