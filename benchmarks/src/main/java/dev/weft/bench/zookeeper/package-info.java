/** Measures what a cluster asks of ZooKeeper. */
@NullMarked
package dev.weft.bench.zookeeper;

import org.jspecify.annotations.NullMarked;
