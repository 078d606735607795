package dev.weft.supervision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.LocalActor;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class StrategyTest extends TreeSuite {
    static Stream<Arguments> everyCase() {
        return Stream.of(Strategy.values())
                .flatMap(strategy -> Stream.of(Restart.values())
                        .flatMap(restart -> Stream.of("normal", "shutdown", "boom", "killed")
                                .map(exit -> Arguments.of(strategy, restart, exit))));
    }

    static SupervisorSpec supervisor(Strategy strategy, String name) {
        return switch (strategy) {
            case ONE_FOR_ONE -> SupervisorSpec.oneForOne(name);
            case ONE_FOR_ALL -> SupervisorSpec.oneForAll(name);
            case REST_FOR_ONE -> SupervisorSpec.restForOne(name);
        };
    }

    private static boolean callsForRestart(Restart restart, String exit) {
        return restart == Restart.PERMANENT
                || (restart == Restart.TRANSIENT && (exit.equals("boom") || exit.equals("killed")));
    }

    private Supervisor endTheMiddleChild(Strategy strategy, Restart restart, String exit, int budget) throws Exception {
        Supervisor tree = start(supervisor(strategy, "root")
                .maxRestarts(budget, LONG)
                .closeSystemOnGiveUp(false)
                .child(worker("a"))
                .child(worker("b").restart(restart))
                .child(worker("c")));
        ActorRef<Object> b = tree.ref(worker("b"));
        switch (exit) {
            case "normal" -> b.send(Worker.EXIT);
            case "shutdown" -> b.stop();
            case "boom" -> b.send(Worker.CRASH);
            default -> b.kill();
        }
        expect("-b:" + exit);
        return tree;
    }

    @ParameterizedTest
    @MethodSource("everyCase")
    void theRightChildrenAreRestarted(Strategy strategy, Restart restart, String exit) throws Exception {
        Supervisor tree = endTheMiddleChild(strategy, restart, exit, 1);
        if (callsForRestart(restart, exit)) {
            expect(
                    switch (strategy) {
                        case ONE_FOR_ONE -> "+b";
                        case ONE_FOR_ALL -> "-c:shutdown -a:shutdown +a +b +c";
                        case REST_FOR_ONE -> "-c:shutdown +b +c";
                    });
            assertThat(ping(tree.ref(worker("b")))).isEqualTo("b");
        } else {
            assertThat(endOf(tree.ref(worker("b")))).isEqualTo(exit);
        }
        tree.ref().stop();
        LocalActor.join(tree.ref());
        expect(callsForRestart(restart, exit) ? "-c:shutdown -b:shutdown -a:shutdown" : "-c:shutdown -a:shutdown");
        assertThat(events).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("everyCase")
    void onlyAnExitThatCallsForARestartUsesTheBudget(Strategy strategy, Restart restart, String exit) throws Exception {
        Supervisor tree = endTheMiddleChild(strategy, restart, exit, 0);
        assertThat(endOf(tree.ref(worker("b")))).isEqualTo(exit);
        tree.ref().stop();
        LocalActor.join(tree.ref());
        expect("-c:shutdown -a:shutdown");
        assertThat(log.messages("gives up")).hasSize(callsForRestart(restart, exit) ? 1 : 0);
    }

    @Test
    void restartsFurtherApartThanThePeriodDoNotAddUp() throws Exception {
        Supervisor tree =
                start(SupervisorSpec.oneForOne("root").maxRestarts(1, SHORT).child(worker("a")));
        for (int round = 0; round < 3; round++) {
            order(tree.ref(worker("a")), self -> self.startTimer("crash", Worker.CRASH, SHORT.multipliedBy(2)));
            expect("-a:boom +a");
        }
    }

    @Test
    void theBudgetCountsOnlyTheRestartsWithinItsPeriod() {
        Intensity.Budget budget = new Intensity.Budget(new Intensity(2, Duration.ofNanos(100)));
        assertThat(Stream.of(0, 50, 101, 151, 201).map(budget::trySpend))
                .containsExactly(true, true, true, true, false);
    }

    @Test
    void aLargeBudgetKeepsItsRestartsInOrderAsItGrows() {
        Intensity.Budget budget = new Intensity.Budget(new Intensity(6, Duration.ofNanos(100)));
        assertThat(Stream.of(0, 1, 50, 60, 110, 120, 130, 140, 151, 161, 162).map(budget::trySpend))
                .containsExactly(true, true, true, true, true, true, true, true, true, true, false);
    }
}
