/** The harness: launches each contender in a fresh JVM, measures it and prints the comparison. */
@NullMarked
package dev.weft.bench;

import org.jspecify.annotations.NullMarked;
