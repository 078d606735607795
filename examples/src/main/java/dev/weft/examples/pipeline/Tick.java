package dev.weft.examples.pipeline;

/** An event of the ring. There is one for each slot, and it is filled again on every lap. */
final class Tick {
    static final int SYMBOLS = 4;

    int symbol;
    int shares;
    long cents;

    /** Written by the risk stage, and read by the stages after it. */
    boolean refused;

    /** Makes this the market's tick of that number. */
    void become(long number) {
        symbol = (int) (number % SYMBOLS);
        shares = (int) (1 + number * 7 % 500);
        cents = 9_000 + number * 31 % 2_000;
    }

    boolean isRisky() {
        return shares * cents > 5_000_000;
    }
}
