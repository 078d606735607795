package dev.weft.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.weft.bench.work.Ends;
import dev.weft.bench.work.Keys;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import dev.weft.bench.work.Work.Remote.Link;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Every contender computes the right result on small versions of the workloads. */
class TrialsTest {
    private static final List<Work.Timed> SMALL = List.of(
            new Work.Rings(3, 2, 50),
            new Work.Rings(1, 7, 20),
            new Work.FanIn(4, 300, false),
            new Work.FanIn(4, 300, true),
            new Work.Ask(50, false),
            new Work.Ask(50, true),
            new Work.Skynet(1_000),
            new Work.Restart(20),
            new Savina.Counting(300),
            new Savina.ForkJoin(3, 200),
            new Savina.Big(5, 40),
            new Savina.Chameneos(5, 100),
            new Savina.Philosophers(5, 20, false),
            new Savina.Philosophers(5, 20, true),
            new Savina.Bank(10, 200));

    @ParameterizedTest
    @EnumSource(names = {"WEFT", "PEKKO", "PEKKO_TUNED", "VT_LINKED", "VT_ARRAY"})
    void everyRoundGivesTheChecksum(Contender contender) throws Exception {
        for (Work.Timed work : SMALL) {
            Trial.Rounds trial = (Trial.Rounds) contender.prepare(work);
            assertThat(new long[] {trial.round(), trial.round()}).as("%s", work).containsOnly(work.checksum());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"WEFT", "PEKKO", "PEKKO_TUNED", "VT_LINKED", "VT_ARRAY"})
    void everyIdleActorGetsItsNumber(Contender contender) throws Exception {
        Work.Idle work = new Work.Idle(100);
        Trial.Crowd crowd = (Trial.Crowd) contender.prepare(work);
        crowd.gather();
        assertThat(crowd.dismiss()).isEqualTo(work.checksum());
    }

    @ParameterizedTest
    @EnumSource(names = {"WEFT", "BARE_ASK"})
    void everyCallIsAnswered(Contender contender) throws Exception {
        for (Work.Calls work : List.of(new Work.Calls(50, false), new Work.Calls(50, true))) {
            assertThat(((Trial.Rounds) contender.prepare(work)).round()).isEqualTo(work.checksum());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"WEFT", "FEW_CHILDREN"})
    void everyChildStartsTwice(Contender contender) throws Exception {
        Work.Children work = new Work.Children(300, 20);
        assertThat(((Trial.Rounds) contender.prepare(work)).round()).isEqualTo(work.checksum());
    }

    @ParameterizedTest
    @EnumSource(names = {"WEFT", "DISRUPTOR"})
    void everyEventIsAddedUp(Contender contender) throws Exception {
        for (Work.Events work : List.of(new Work.Events(1, 500, true), new Work.Events(3, 500, true))) {
            Trial.Rounds trial = (Trial.Rounds) contender.prepare(work);
            assertThat(new long[] {trial.round(), trial.round()}).containsOnly(work.checksum());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"WEFT", "VT_LINKED", "VT_ARRAY", "JOX"})
    void everyMessagePassesTheChannel(Contender contender) throws Exception {
        for (Work.Pipe work : List.of(new Work.Pipe(0, 300), new Work.Pipe(16, 300))) {
            Trial.Rounds trial = (Trial.Rounds) contender.prepare(work);
            assertThat(new long[] {trial.round(), trial.round()}).containsOnly(work.checksum());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"WEFT", "NETTY", "VT_SOCKETS"})
    void everyMessageIsEchoed(Contender contender) throws Exception {
        Work.Echo work = new Work.Echo(5, 4);
        Trial.Exchanges trial = (Trial.Exchanges) contender.prepare(work);
        assertThat(new long[] {trial.round(), trial.round()}).containsOnly(work.checksum());
        assertThat(trial.latencies()).hasSize(20).doesNotContain(0);
    }

    /** Both ends are in this JVM, which saves starting another. */
    @ParameterizedTest
    @CsvSource({"WEFT, false, TLS", "PEKKO, true, PLAIN", "PEKKO_TUNED, false, TLS"})
    void everySampleCrossesTheWire(Contender contender, boolean oneWay, Link link) throws Exception {
        Work.Remote work = new Work.Remote(oneWay ? 5_000 : 20, oneWay, link);
        Path keys = link == Link.TLS ? Keys.make() : null;
        Ends ends = contender.ends();
        Trial.Rounds trial = ends.connect(work, keys, ends.serve(work, keys));
        assertThat(new long[] {trial.round(), trial.round()}).containsOnly(work.checksum());
    }

    @Test
    void everySampleReachesASecondJvm() throws Exception {
        Work.Remote work = new Work.Remote(5_000, true, Link.PLAIN);
        Trial.Rounds trial = (Trial.Rounds) Contender.WEFT.prepare(work);
        assertThat(new long[] {trial.round(), trial.round()}).containsOnly(work.checksum());
    }

    @ParameterizedTest
    @EnumSource(names = {"WEFT", "PLAIN_REMOTE"})
    void everyReceiverGetsItsSamples(Contender contender) throws Exception {
        Work.Remote work = new Work.Remote(5_000, true, Link.SHARDED, 30);
        Trial.Rounds trial = (Trial.Rounds) contender.prepare(work);
        assertThat(new long[] {trial.round(), trial.round()}).containsOnly(work.checksum());
    }

    @Test
    void aWrongResultIsNotMeasured() {
        Trial.Rounds wrong = () -> 42;
        assertThatIllegalStateException()
                .isThrownBy(() -> new Measurement(Duration.ZERO, Duration.ZERO).take(Workload.ASK, wrong))
                .withMessageContaining("but computed 42");
    }
}
