/** How Weft's costs grow with the work, and its speed with the processors. */
@NullMarked
package dev.weft.bench.scale;

import org.jspecify.annotations.NullMarked;
