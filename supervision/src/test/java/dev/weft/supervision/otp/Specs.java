package dev.weft.supervision.otp;

import dev.weft.actor.BasicActor;
import dev.weft.fiber.Strand;
import dev.weft.supervision.AutoShutdown;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.Restart;
import dev.weft.supervision.Spec;
import dev.weft.supervision.SupervisorSpec;
import dev.weft.supervision.otp.Scenario.Member;
import dev.weft.supervision.otp.Scenario.Policy;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Makes the specs for one run of a scenario. */
final class Specs {
    /** A supervisor has no {@code init()} to fail in, so one that is to fail gets this brief, unrecorded first child. */
    static final String GATE = "<gate>";

    private final Scenario scenario;
    private final Map<String, Integer> attempts = new ConcurrentHashMap<>();

    /** Its messages are the verbs of steps. */
    private class Worker extends BasicActor<String, Void> {
        private final Member member;

        Worker(Member member) {
            this.member = member;
        }

        @Override
        protected void init() throws IOException {
            if (member.failsAttempt(attempts.merge(member.name(), 1, Integer::sum))) {
                throw new IOException("cannot start");
            }
        }

        @Override
        protected Void doRun() throws InterruptedException {
            String verb = receiveOrHang();
            if (verb.equals("crash")) {
                throw new IllegalStateException("boom");
            } else if (verb.equals("quit")) {
                self().stop();
                receive();
            }
            return null;
        }

        private String receiveOrHang() throws InterruptedException {
            try {
                return receive();
            } catch (InterruptedException stop) {
                while (member.options().contains("hang")) {
                    Strand.park();
                }
                throw stop;
            }
        }
    }

    Specs(Scenario scenario) {
        this.scenario = scenario;
    }

    SupervisorSpec root() {
        return withChildren(empty(Scenario.ROOT, scenario.root())).closeSystemOnGiveUp(false);
    }

    ChildSpec<String> worker(Member member) {
        return withTerms(ChildSpec.of(member.name(), () -> new Worker(member)), member);
    }

    SupervisorSpec supervisor(Member member) {
        SupervisorSpec spec = empty(member.name(), member.policy().orElseThrow());
        if (member.value("fail").isPresent()) {
            spec = spec.child(ChildSpec.of(GATE, () -> new Worker(member) {
                        @Override
                        protected Void doRun() {
                            return null;
                        }
                    })
                    .restart(Restart.TEMPORARY));
        }
        return withTerms(withChildren(spec), member);
    }

    private SupervisorSpec withChildren(SupervisorSpec empty) {
        SupervisorSpec spec = empty;
        for (Member child : scenario.childrenOf(empty.name())) {
            spec = spec.child(child.policy().isPresent() ? supervisor(child) : worker(child));
        }
        return spec;
    }

    private static SupervisorSpec empty(String name, Policy policy) {
        SupervisorSpec spec = switch (policy.strategy()) {
            case "one_for_one" -> SupervisorSpec.oneForOne(name);
            case "one_for_all" -> SupervisorSpec.oneForAll(name);
            case "rest_for_one" -> SupervisorSpec.restForOne(name);
            default -> throw new AssertionError("unknown strategy " + policy.strategy());
        };
        return spec.maxRestarts(policy.intensity(), Duration.ofSeconds(policy.periodSeconds()))
                .autoShutdown(AutoShutdown.valueOf(policy.autoShutdown().toUpperCase(Locale.ROOT)));
    }

    private static <S extends Spec<S>> S withTerms(S plain, Member member) {
        S spec = plain.restart(Restart.valueOf(member.restart().toUpperCase(Locale.ROOT)));
        if (member.options().contains("significant")) {
            spec = spec.significant();
        }
        return member.value("shutdown")
                .map(time -> time.equals("brutal") ? Duration.ZERO : Duration.ofMillis(Long.parseLong(time)))
                .map(spec::shutdown)
                .orElse(spec);
    }
}
