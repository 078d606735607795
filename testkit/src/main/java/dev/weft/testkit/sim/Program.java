package dev.weft.testkit.sim;

import dev.weft.actor.ActorSystem;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Task;
import org.jspecify.annotations.Nullable;

/** What one run runs, and what it asks of its test. */
public interface Program {
    /** Makes a new one for each run. */
    interface Source {
        Program in(Run run);
    }

    /** The run has passed when this returns. */
    @Suspendable
    void main() throws Throwable;

    /** Takes the name of a type, since that may be of a module which is absent. */
    @Nullable
    Object standIn(String type);

    void onSystem(ActorSystem system);

    /** An assertion that has failed, and has only been logged. */
    void onFailure(String text, Throwable thrown);

    /** For the task itself. */
    void onPin(Task task);

    /** What is thrown at an actor to crash it. */
    Error newFault();
}
