package dev.weft.examples.shop;

/** An order. Its number decides whether it needs gift wrap, and whether it crashes the worker that gets it. */
record Order(int number) {
    boolean isGift() {
        return number % 50 == 0;
    }

    boolean jamsThePacker() {
        return number % 997 == 0;
    }

    boolean tearsThePaper() {
        return number == 90_000;
    }
}
