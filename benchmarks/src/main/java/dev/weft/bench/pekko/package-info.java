/** The workloads on Pekko's classic actors, which its typed actors are a layer over. */
@NullMarked
package dev.weft.bench.pekko;

import org.jspecify.annotations.NullMarked;
