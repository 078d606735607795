package dev.weft.testkit.sim;

/**
 * In that step, one player ran into a lock that another held while it was switched out. The JVM would let it go on as
 * soon as the lock is free, beside that other. So the run is begun again, and at that step keeps it back.
 *
 * @param afterWaking whether it had woken the owner in that step. It is then kept back only from there
 */
record LockConflict(int step, int waiter, int owner, boolean afterWaking) {}
