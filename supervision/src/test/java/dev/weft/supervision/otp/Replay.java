package dev.weft.supervision.otp;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.AskException;
import dev.weft.fiber.Strand;
import dev.weft.supervision.ChildException;
import dev.weft.supervision.ChildInfo;
import dev.weft.supervision.ChildInfo.State;
import dev.weft.supervision.StartException;
import dev.weft.supervision.Supervisor;
import dev.weft.supervision.SupervisorSpec;
import dev.weft.supervision.otp.Scenario.Member;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Runs a scenario once and writes its trace. It never looks at the trace that is expected. */
final class Replay {
    private final Recorder recorder = new Recorder();
    private final Specs specs;
    private Supervisor root;

    private Replay(Scenario scenario) {
        specs = new Specs(scenario);
    }

    static String traceOf(Scenario scenario) throws InterruptedException {
        try (ActorSystem system = ActorSystem.create("otp")) {
            return new Replay(scenario).run(system, scenario.steps());
        }
    }

    private String run(ActorSystem system, List<String> steps) throws InterruptedException {
        try {
            root = specs.root().onEvent(recorder::on).start(system);
        } catch (StartException | IllegalArgumentException failed) {
            return group(Optional.empty()) + " => dead:start_failed";
        }
        recorder.takeGroup();
        List<String> groups = new ArrayList<>();
        for (String step : steps) {
            String[] parts = step.split(":", 2);
            Optional<String> answer = perform(parts[0], parts.length > 1 ? parts[1] : Scenario.ROOT);
            until(this::isAtRest);
            groups.add(group(answer));
        }
        String trace = (String.join(" ; ", groups) + " => " + recorder.outcome()).strip();
        root.ref().kill(); // a worker that hangs need not hold up the close
        return trace;
    }

    private String group(Optional<String> answer) {
        List<String> words = recorder.takeGroup();
        answer.ifPresent(text -> words.add("=" + text));
        return words.isEmpty() ? "." : String.join(" ", words);
    }

    private Optional<String> perform(String verb, String target) throws InterruptedException {
        switch (verb) {
            case "exit", "crash", "quit", "kill", "stop" -> end(verb, target);
            case "sleep" -> Strand.sleep(Long.parseLong(target));
            case "which" -> {
                return Optional.of(childrenOf(target).stream()
                        .map(child -> (child.state() == State.STOPPED ? "~" : "") + child.name())
                        .collect(joining(",", "[", "]")));
            }
            default -> {
                return Optional.of(manage(verb, target));
            }
        }
        return Optional.empty();
    }

    @SuppressWarnings("unchecked") // a worker's
    private void end(String verb, String name) throws InterruptedException {
        Recorder.View before = recorder.view();
        if (!before.alive().contains(name)) {
            return;
        }
        if (verb.equals("quit")) {
            recorder.expectQuit(name);
        }
        ActorRef<?> ref = refOf(name);
        if (verb.equals("kill")) {
            ref.kill();
        } else if (supervisor(name).isEmpty()) {
            ((ActorRef<String>) ref).send(verb);
        } else if (verb.equals("stop") || verb.equals("quit")) {
            ref.stop();
        } else {
            throw new AssertionError("a supervisor cannot be made to " + verb);
        }
        until(() -> recorder.view().events() > before.events());
    }

    private String manage(String verb, String target) {
        Supervisor supervisor =
                supervisor(Scenario.supervisorOf(target.split(":", 2)[0])).orElseThrow();
        try {
            switch (verb) {
                case "terminate" -> supervisor.terminate(target);
                case "restart" -> supervisor.restart(target);
                case "delete" -> supervisor.delete(target);
                case "add" -> add(supervisor, Member.parse(target));
                default -> throw new AssertionError("unknown step " + verb);
            }
            return "ok";
        } catch (ChildException refused) {
            if (verb.equals("add")) {
                return refused.reason() == ChildException.Reason.RUNNING ? "already_started" : "already_present";
            }
            return refused.reason().name().toLowerCase(Locale.ROOT);
        } catch (StartException failed) {
            return "start_failed";
        } catch (IllegalArgumentException impossible) {
            if (!impossible.getMessage().contains("since it is significant")) {
                throw impossible;
            }
            return "bad_combination";
        }
    }

    private void add(Supervisor supervisor, Member member) {
        if (member.policy().isPresent()) {
            supervisor.add(specs.supervisor(member));
        } else {
            supervisor.add(specs.worker(member));
        }
    }

    /** Every supervisor answers, has no restart to make, and agrees with the events on who is alive. */
    private boolean isAtRest() {
        Recorder.View before = recorder.view();
        Set<String> running = new HashSet<>();
        try {
            if (before.alive().contains(Scenario.ROOT) && !collectRunning(Scenario.ROOT, running)) {
                return false;
            }
        } catch (AskException ending) {
            return false;
        }
        return running.equals(before.alive()) && recorder.view().equals(before);
    }

    private boolean collectRunning(String name, Set<String> running) {
        running.add(name);
        for (ChildInfo child : childrenOf(name)) {
            if (child.state() == State.RESTARTING
                    || (child.state() == State.RUNNING && !collectRunning(child.name(), running))) {
                return false;
            }
        }
        return true;
    }

    private List<ChildInfo> childrenOf(String name) {
        return supervisor(name).map(Supervisor::children).orElse(List.of()).stream()
                .filter(child -> !child.name().equals(Specs.GATE))
                .toList();
    }

    private ActorRef<?> refOf(String name) {
        return name.equals(Scenario.ROOT)
                ? root.ref()
                : childrenOf(Scenario.supervisorOf(name)).stream()
                        .filter(child -> child.name().equals(name))
                        .findAny()
                        .orElseThrow()
                        .ref();
    }

    private Optional<Supervisor> supervisor(String name) {
        try {
            return Optional.of(root.supervisor(SupervisorSpec.oneForOne(name)));
        } catch (IllegalArgumentException none) {
            return Optional.empty();
        }
    }

    /** Waits through Weft, so that it can also be simulated. */
    private static void until(BooleanSupplier condition) throws InterruptedException {
        for (int waited = 0; !condition.getAsBoolean(); waited++) {
            assertThat(waited).as("milliseconds of waiting").isLessThan(40_000);
            Strand.sleep(1);
        }
    }
}
