package dev.weft.docs.tutorial;

import dev.weft.actor.ReplyTo;

sealed interface Request {
    record Restock(int count) implements Request {}

    record Reserve(int count, ReplyTo<Boolean> reply) implements Request {}
}
