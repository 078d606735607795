/** Membership, cluster-wide names, groups, singletons and sharded entities, agreed through ZooKeeper. */
@NullMarked
package dev.weft.cluster;

import org.jspecify.annotations.NullMarked;
