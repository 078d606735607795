/** What the dispatchers cost: the latency of each idle strategy, and the weight of idle connections. */
@NullMarked
package dev.weft.bench.agent;

import org.jspecify.annotations.NullMarked;
