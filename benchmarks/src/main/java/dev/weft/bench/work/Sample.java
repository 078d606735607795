package dev.weft.bench.work;

/** The message of {@link Work.Remote}. */
public record Sample(long number, int sensor, double value) implements Traffic {
    private static final int SENSORS = 64;

    public static Sample numbered(long number) {
        return new Sample(number, (int) (number % SENSORS), number * 0.5);
    }

    /** Returns its share of a checksum, which falls short unless it has arrived whole and in its place. */
    public long worthAt(long place) {
        return equals(numbered(place)) ? place : -1;
    }
}
