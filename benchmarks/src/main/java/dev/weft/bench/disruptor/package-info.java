/** The ring-buffer workloads on the LMAX Disruptor. */
@NullMarked
package dev.weft.bench.disruptor;

import org.jspecify.annotations.NullMarked;
