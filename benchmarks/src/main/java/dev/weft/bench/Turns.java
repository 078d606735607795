package dev.weft.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * Has JVMs run their rounds in turn, so that the machine's slow spells fall on all alike. These can be several times the
 * difference that is to be measured. A JVM prints a line when it is ready, and runs one round for each byte that it reads.
 */
final class Turns {
    private static final String READY = "ready for a round";

    private Turns() {}

    /** The child's side. False when there are no more rounds. */
    static boolean awaitOwn() throws IOException {
        System.out.println(READY);
        System.out.flush();
        return System.in.read() >= 0;
    }

    /** Passes on whatever else the child prints. False if it has ended. */
    static boolean awaitReady(Process child) throws IOException {
        for (String line; (line = child.inputReader().readLine()) != null; ) {
            if (line.endsWith(READY)) {
                return true;
            }
            System.out.println(line);
        }
        return false;
    }

    /** Gives turns to children that are ready, until each has had about that much time or one has ended. */
    static void give(List<Process> children, int leastRounds, Duration time) throws IOException {
        long end = System.nanoTime() + time.toNanos() * children.size();
        for (int round = 0; round < leastRounds || System.nanoTime() - end < 0; round++) {
            for (Process child : children) {
                child.getOutputStream().write(0);
                child.getOutputStream().flush();
                if (!awaitReady(child)) {
                    return;
                }
            }
        }
    }

    /** Tells a child that there are no more rounds, and passes on its last output. */
    static void dismiss(Process child) throws IOException {
        child.getOutputStream().close();
        child.getInputStream().transferTo(System.out);
    }
}
