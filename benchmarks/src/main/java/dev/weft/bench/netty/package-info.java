/** The workloads on Netty. */
@NullMarked
package dev.weft.bench.netty;

import org.jspecify.annotations.NullMarked;
