package dev.weft.supervision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ActorRef;
import dev.weft.mailbox.MailboxConfig;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/**
 * Replays what OTP's supervisor did. A nested supervisor has no hooks, so its starts and ends are checked through those
 * of its workers; and {@code which} is checked by asking each child.
 */
class OtpTracesTest extends TreeSuite {
    private final Map<String, String[]> children = new LinkedHashMap<>();
    private final Map<String, SupervisorSpec> supervisors = new HashMap<>();

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "/otp-traces.txt", delimiter = '|')
    void doesWhatOtpDoes(String id, String strategy, String intensity, String members, String steps, String trace)
            throws Exception {
        Stream.of(members.split(" ")).map(member -> member.split(":")).forEach(parts -> children.put(parts[0], parts));
        SupervisorSpec root = supervisor("", strategy, intensity).closeSystemOnGiveUp(false);
        String[] groups = trace.substring(0, trace.indexOf(" => ")).split(" ; ", -1);
        if (trace.endsWith("start_failed")) {
            assertThatThrownBy(() -> root.start(system)).isInstanceOf(StartException.class);
            expectGroup(groups[0]);
        } else {
            Supervisor tree = start(root);
            for (String name : children.keySet()) {
                if (option(name, "hang") != null) {
                    hang(tree.ref(worker(name)));
                }
            }
            String[] script = steps.split(" ", -1);
            for (int i = 0; i < script.length; i++) {
                perform(tree, script[i].split(":", -1), groups[i]);
            }
            if (trace.endsWith("alive")) {
                assertThat(events).isEmpty();
                tree.ref().stop();
            }
            assertThat(endOf(tree.ref())).isEqualTo("shutdown");
        }
        if (trace.endsWith("alive")) {
            assertThat(events).as("the ends of what was running").allMatch(event -> event.endsWith(":shutdown"));
            assertThat(log.messages("supervisor \"root\" gives up")).isEmpty();
        } else {
            assertThat(events).isEmpty();
        }
    }

    private void perform(Supervisor tree, String[] step, String group) throws Exception {
        switch (step[0]) {
            case "exit" -> tree.ref(worker(step[1])).send(Worker.EXIT);
            case "crash" -> tree.ref(worker(step[1])).send(Worker.CRASH);
            case "quit" -> refOf(tree, step[1]).stop();
            case "kill" -> refOf(tree, step[1]).kill();
            case "stop" -> tree.ref().stop();
            case "which" -> {
                checkRunning(tree, step.length > 1 ? step[1] + "." : "", group);
                return;
            }
            default -> throw new AssertionError(step[0]);
        }
        expectGroup(group);
        if (step.length > 1 && children.containsKey(step[1]) && !group.contains("+")) {
            endOf(refOf(tree, step[1])); // the tree is at rest once the supervisor has taken the child down
        }
    }

    private void expectGroup(String group) throws InterruptedException {
        String expected = Stream.of(group.replace(":quit", ":shutdown").split(" "))
                .filter(event -> !supervisors.containsKey(event.substring(1).replaceAll(":.*", "")))
                .collect(Collectors.joining(" "));
        if (!expected.isEmpty()) {
            expect(expected);
        }
    }

    private void checkRunning(Supervisor tree, String prefix, String answer) throws Exception {
        List<String> running = List.of(answer.substring(2, answer.length() - 1).split(","));
        for (String name : childrenOf(prefix)) {
            if (running.contains(name)) {
                assertThat(ping(tree.ref(worker(name)))).isEqualTo(name);
            } else {
                endOf(refOf(tree, name));
            }
        }
    }

    private ActorRef<?> refOf(Supervisor tree, String name) {
        return supervisors.containsKey(name) ? tree.ref(supervisors.get(name)) : tree.ref(worker(name));
    }

    private List<String> childrenOf(String prefix) {
        return children.keySet().stream()
                .filter(name -> name.startsWith(prefix) && name.indexOf('.', prefix.length()) < 0)
                .toList();
    }

    private String option(String child, String key) {
        return Stream.of(children.get(child))
                .skip(2)
                .filter(option -> option.startsWith(key))
                .map(option -> option.substring(key.length()))
                .findAny()
                .orElse(null);
    }

    private SupervisorSpec supervisor(String name, String strategy, String intensity) {
        String[] limit = intensity.split("/", -1);
        SupervisorSpec spec = StrategyTest.supervisor(
                        Strategy.valueOf(strategy.toUpperCase(Locale.ROOT)), name.isEmpty() ? "root" : name)
                .maxRestarts(Integer.parseInt(limit[0]), Duration.ofSeconds(Long.parseLong(limit[1])));
        for (String child : childrenOf(name.isEmpty() ? "" : name + ".")) {
            Restart restart = Restart.valueOf(children.get(child)[1].toUpperCase(Locale.ROOT));
            String nested = option(child, "sup=");
            if (nested == null) {
                spec = spec.child(workerFor(child).restart(restart));
            } else {
                String[] terms = nested.split(",", -1);
                supervisors.put(child, supervisor(child, terms[0], terms[1]).restart(restart));
                spec = spec.child(supervisors.get(child));
            }
        }
        return spec;
    }

    private ChildSpec<Object> workerFor(String name) {
        List<String> failing = List.of(String.valueOf(option(name, "fail=")).split(","));
        AtomicInteger attempts = new AtomicInteger();
        ChildSpec<Object> spec = ChildSpec.of(name, () -> new Worker(this, name, MailboxConfig.unbounded()) {
            @Override
            protected void init() throws Exception {
                if (failing.contains(String.valueOf(attempts.incrementAndGet()))) {
                    events.add("!" + name);
                    throw new IOException("cannot start");
                }
                super.init();
            }
        });
        String shutdown = option(name, "shutdown=");
        return spec.shutdown(
                shutdown == null ? LONG : Duration.ofMillis(shutdown.equals("brutal") ? 0 : Long.parseLong(shutdown)));
    }
}
