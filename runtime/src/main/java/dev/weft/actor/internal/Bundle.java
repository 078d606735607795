package dev.weft.actor.internal;

import java.util.List;

/** Several messages that travel as one. If it is lost, each is a dead letter. */
public interface Bundle {
    List<?> messages();
}
