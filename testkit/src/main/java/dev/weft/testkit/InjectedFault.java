package dev.weft.testkit;

/** What crashes an actor for {@link Faults}. It is an error, so that the actor's own handlers let it pass. */
public final class InjectedFault extends Error {
    InjectedFault() {
        super("a fault of the simulation");
    }
}
