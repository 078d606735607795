package dev.weft.bench;

import static dev.weft.bench.Contender.PEKKO;
import static dev.weft.bench.Contender.VT_ARRAY;
import static dev.weft.bench.Contender.WEFT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    @Test
    void comparesWeftsMedianWithTheFastestPeer() {
        Comparison comparison = new Comparison(Workload.RING);
        add(comparison, WEFT, 16, 10, 9);
        add(comparison, PEKKO, 2);
        add(comparison, VT_ARRAY, 3, 5);
        assertThat(comparison.line()).contains("weft 10.0 (+-35%)").endsWith("ratio 2.50");
    }

    @Test
    void aShorterTimeGivesAHigherRatio() {
        Comparison comparison = new Comparison(Workload.SKYNET);
        add(comparison, WEFT, 100);
        add(comparison, PEKKO, 1200);
        add(comparison, VT_ARRAY, 400);
        assertThat(comparison.line()).contains("pekko 1200").endsWith("ratio 4.00");
    }

    @Test
    void jvmsThatTookTurnsAreComparedLaunchByLaunch() {
        Comparison comparison = new Comparison(Workload.CALL);
        add(comparison, WEFT, 9, 2, 8);
        add(comparison, Contender.BARE_ASK, 10, 2, 16);
        assertThat(comparison.line()).endsWith("ratio 0.90 (+-28%)");
    }

    @Test
    void idleEndsWithWeftsBytes() {
        Comparison comparison = new Comparison(Workload.IDLE);
        add(comparison, WEFT, 200.2);
        add(comparison, PEKKO, 400);
        assertThat(comparison.line()).endsWith("ratio 2.00  weft bytes 200");
    }

    @Test
    void givesNoRatioAfterAFailure() {
        Comparison comparison = new Comparison(Workload.ASK);
        add(comparison, WEFT, 10);
        add(comparison, PEKKO, 1);
        comparison.fail(VT_ARRAY);
        assertThat(comparison.line()).endsWith("vt-array FAILED");
    }

    private static void add(Comparison comparison, Contender contender, double... scores) {
        for (double score : scores) {
            comparison.add(contender, Map.of(Figure.SCORE, score));
        }
    }
}
