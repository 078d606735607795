package dev.weft.cluster.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cluster.chaos.Event.Accepted;
import dev.weft.cluster.chaos.Event.Access;
import dev.weft.cluster.chaos.Event.Began;
import dev.weft.cluster.chaos.Event.Ended;
import dev.weft.cluster.chaos.Event.Killed;
import dev.weft.cluster.chaos.Event.Life;
import dev.weft.cluster.chaos.Event.Paused;
import dev.weft.cluster.chaos.Event.Span;
import dev.weft.cluster.chaos.Event.Use;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OwnershipTest {
    private static final Life OLD = new Life(1, 1, 7, 10);
    private static final Life NEXT = new Life(2, 1, 7, 20);
    private static final Life WITH_THE_SAME_TOKEN = new Life(2, 1, 7, 10);

    private static List<String> kinds(Event... history) {
        return Ownership.violations(List.of(history)).stream()
                .map(text -> text.substring(0, text.indexOf(':')))
                .toList();
    }

    /** The old owner adds, the next one loads and adds, and the old one adds again. */
    private static Event[] staleWrite(Life next) {
        List<Event> history = new ArrayList<>();
        Store store = new Store(history::add);
        store.serve(new Access(OLD, Use.LOAD, 0, null));
        store.serve(new Access(OLD, Use.ADD, 1, null));
        long loaded = store.serve(new Access(next, Use.LOAD, 0, null)).value();
        store.serve(new Access(next, Use.ADD, loaded + 1, null));
        store.serve(new Access(OLD, Use.ADD, 2, null));
        return history.toArray(Event[]::new);
    }

    @Test
    void aStaleWriteIsFoundUnlessItsTokenHasItRefused() {
        assertThat(kinds(staleWrite(NEXT))).isEmpty();
        assertThat(kinds(staleWrite(WITH_THE_SAME_TOKEN))).containsExactly("two owners accepted", "lost update");
    }

    @Test
    void aSaveMustChangeNothing() {
        Event load = new Accepted(new Access(OLD, Use.LOAD, 0, null));
        Event add = new Accepted(new Access(OLD, Use.ADD, 1, null));

        assertThat(kinds(load, add, new Accepted(new Access(OLD, Use.SAVE, 1, null))))
                .isEmpty();
        assertThat(kinds(load, add, new Accepted(new Access(OLD, Use.SAVE, 0, null))))
                .containsExactly("lost update");
    }

    @Test
    void anOwnerMustEndBeforeTheNextBegins() {
        Event old = new Began(OLD, 0);
        Event next = new Began(NEXT, 5);

        assertThat(kinds(next, old, new Ended(OLD, 4, false))).isEmpty();
        assertThat(kinds(old, next, new Killed(1, new Span(3, 4)))).isEmpty();
        assertThat(kinds(old, new Began(new Life(2, 1, 8, 20), 5))).isEmpty();
        assertThat(kinds(old, next, new Ended(OLD, 6, false))).containsExactly("two owners running");
        assertThat(kinds(old, next, new Killed(1, new Span(6, 7)))).containsExactly("two owners running");
        assertThat(kinds(old, next)).containsExactly("two owners running");
    }

    @Test
    void onlyItsOwnPauseExcusesAnOwnerThatThenEndsForItsLease() {
        Event old = new Began(OLD, 0);
        Event next = new Began(NEXT, 5);
        Event pause = new Paused(1, new Span(1, 8));
        Event soon = new Ended(OLD, 9, false);
        Event late = new Ended(OLD, 9 + NodeMain.LEASE.toNanos(), false);

        assertThat(kinds(old, next, pause, soon)).isEmpty();
        assertThat(kinds(new Began(OLD, 8), next, pause, soon)).isEmpty();
        assertThat(kinds(old, next, pause, late)).containsExactly("two owners running");
        assertThat(kinds(old, next, pause, new Ended(OLD, 9, true))).containsExactly("two owners running");
        assertThat(kinds(old, next, new Paused(2, new Span(1, 8)), soon)).containsExactly("two owners running");
        assertThat(kinds(old, next, new Paused(1, new Span(6, 8)), soon)).containsExactly("two owners running");
    }

    @Test
    void aTokenMayRepeatOnlyOnOneNodeAndNeverFalls() {
        Event old = new Began(OLD, 0);
        Event end = new Ended(OLD, 1, true);

        assertThat(kinds(old, end, new Began(new Life(1, 2, 7, 10), 2))).isEmpty();
        assertThat(kinds(old, end, new Began(new Life(1, 2, 7, 9), 2))).containsExactly("token did not grow");
        assertThat(kinds(old, end, new Began(WITH_THE_SAME_TOKEN, 2))).containsExactly("token did not grow");
    }
}
