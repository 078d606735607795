package dev.weft.testkit.sim;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;

/** An event loop. Each of its tasks is one step, and must not wait. */
public final class Agenda extends Player implements Executor {
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private final Run run;
    private final String name;

    Agenda(Run run, int id, String name) {
        super(id);
        this.run = run;
        this.name = name;
    }

    @Override
    public void execute(Runnable task) {
        if (run.stage.admitsCaller()) {
            tasks.add(task);
            run.director.makeReady(this);
        }
    }

    public boolean isCaller() {
        return run.director.current == this;
    }

    void step() {
        Runnable task = tasks.remove();
        if (!tasks.isEmpty()) {
            run.director.makeReady(this);
        }
        task.run();
    }

    @Override
    String name() {
        return name;
    }
}
