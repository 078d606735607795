package dev.weft.bench.work;

/** The state of the actor that pairs {@link Savina.Chameneos}, round after round. */
public final class Mall {
    /** What the mall owes a creature that has come. */
    public enum Verdict {
        WAIT,
        /** Its message goes on to the {@link #host}. */
        VISIT,
        FADE
    }

    private int meetingsLeft;
    private boolean occupied;
    private int host;

    public void open(Savina.Chameneos work) {
        meetingsLeft = work.meetings();
    }

    public Verdict admit(int creature) {
        if (meetingsLeft == 0) {
            return Verdict.FADE;
        }
        occupied = !occupied;
        if (occupied) {
            host = creature;
            return Verdict.WAIT;
        }
        meetingsLeft--;
        return Verdict.VISIT;
    }

    /** Returns the creature that came first to the latest meeting. */
    public int host() {
        return host;
    }
}
