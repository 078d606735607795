// One package, since the module has no descriptor and only package access can hide its parts. From the ground up:
//
//   ZooKeeper    Access, Keeper, Layout, Tokens
//   membership   Term, LeaseClock, Steward, View, Seat, Placement, Membership
//   hosting      Landlord, Tenure, Claim, Shard, Residents
//   sending      Courier, Way, Batch, Wire
//   names        Registrar, Roster
//
// Station is what they share, and ClusterTree the order in which they start and stop.

/** Membership, cluster-wide names, groups, singletons and sharded entities, agreed through ZooKeeper. */
@NullMarked
package dev.weft.cluster;

import org.jspecify.annotations.NullMarked;
