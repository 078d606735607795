/** The workloads on Weft, with its default settings. */
@NullMarked
package dev.weft.bench.weft;

import org.jspecify.annotations.NullMarked;
