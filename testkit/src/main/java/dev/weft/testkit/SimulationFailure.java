package dev.weft.testkit;

import dev.weft.testkit.sim.Event;
import dev.weft.testkit.sim.Failure;
import dev.weft.testkit.sim.Finding;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A simulated run has failed. The message is the whole report, and the cause is what was thrown, if anything. */
public final class SimulationFailure extends AssertionError {
    private final long seed;
    private final @Nullable String replayLine;
    private final String steps;
    private final String diagram;

    SimulationFailure(Finding finding, List<String> strangers) {
        super(report(finding, strangers), finding.failure().cause());
        seed = finding.seed();
        replayLine = finding.line();
        steps = String.join("\n", finding.events().stream().map(Event::toString).toList());
        diagram = finding.diagram();
    }

    private static String report(Finding finding, List<String> strangers) {
        Failure failure = finding.failure();
        StringBuilder text = new StringBuilder("Seed " + finding.seed() + ": " + failure.text());
        text.append(failure.cause() == null ? "\n" : ": " + failure.cause() + "\n");
        failure.state().forEach(line -> text.append("  " + line + "\n"));
        if (!strangers.isEmpty()) {
            text.append("Begun meanwhile, and not simulated: " + String.join(", ", strangers) + "\n");
        }
        if (finding.line() != null) {
            text.append("\nTo replay it: @Simulated(replay = \"" + finding.line() + "\")\n");
        }
        if (!finding.events().isEmpty()) {
            int hidden = finding.events().size() - finding.shown().size();
            text.append("\n step      time" + (hidden > 0 ? "  (after " + hidden + " earlier events)\n" : "\n"));
            finding.shown().forEach(event -> text.append(event + "\n"));
            text.append("\n" + finding.diagram());
        }
        return text.toString();
    }

    /** The seed of the run that failed. */
    public long seed() {
        return seed;
    }

    /** For {@link Simulation#replay} and {@link Simulated#replay}. Empty if the run does not repeat. */
    public Optional<String> replayLine() {
        return Optional.ofNullable(replayLine);
    }

    /** The events of the shrunk run, a line each. */
    public List<String> steps() {
        return steps.lines().toList();
    }

    /** The last 200 of those events as a Mermaid sequence diagram. */
    public String diagram() {
        return diagram;
    }
}
