package dev.weft.bench.work;

/** The state of the arbitrator of {@link Savina.Philosophers}. It reports the checksum after a round's last meal. */
public final class Table {
    private final Savina.Philosophers work;
    private final Results results;
    private final boolean[] eating;
    private final boolean[] waiting;
    private long meals;
    private long sum;

    public Table(Savina.Philosophers work, Results results) {
        this.work = work;
        this.results = results;
        eating = new boolean[work.seats()];
        waiting = new boolean[work.seats()];
    }

    /** Hands over both forks if they are free. If not, the philosopher waits, unless it is to retry. */
    public boolean serve(int seat) {
        eating[seat] = !eating[left(seat)] && !eating[right(seat)];
        waiting[seat] = !eating[seat] && !work.retries();
        return eating[seat];
    }

    public boolean serveIfWaiting(int seat) {
        return waiting[seat] && serve(seat);
    }

    /** Takes the forks back. A meal that was never served spoils the checksum. */
    public void clear(int seat) {
        sum += eating[seat] ? seat + 1 : 0;
        eating[seat] = false;
        if (++meals == work.operations()) {
            results.report(sum);
            meals = 0;
            sum = 0;
        }
    }

    public int left(int seat) {
        return (seat == 0 ? work.seats() : seat) - 1;
    }

    public int right(int seat) {
        return seat + 1 == work.seats() ? 0 : seat + 1;
    }
}
