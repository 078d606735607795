package dev.weft.soak;

import dev.weft.actor.ReplyTo;

/** What the ledgers account for. */
sealed interface Message {
    Item item();

    /** The {@code number}th message of one sender in one ledger. */
    record Item(long ledger, int sender, int number) implements Message {
        @Override
        public Item item() {
            return this;
        }
    }

    /** Is answered with its number. */
    record Question(Item item, ReplyTo<Integer> reply) implements Message {}

    /** Is large enough to use up a connection's credit. */
    record Parcel(Item item, String padding) implements Message {}
}
