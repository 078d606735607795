package dev.weft.bench.weaving;

/** Some milliseconds of calls, none of which suspends. Public, since each is also loaded by a second loader. */
public interface Batch {
    /** Gives a checksum. */
    long run() throws InterruptedException;

    /** Takes the path on which the same methods do wait. */
    long runWaiting() throws InterruptedException;
}
