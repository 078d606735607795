/** What every contender is asked to do, and the pieces that all of them share. */
@NullMarked
package dev.weft.bench.work;

import org.jspecify.annotations.NullMarked;
