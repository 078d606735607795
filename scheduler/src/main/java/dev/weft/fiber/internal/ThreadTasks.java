package dev.weft.fiber.internal;

/** The current task of each thread that is not running a fiber. */
final class ThreadTasks {
    private static final ThreadLocal<Task> CURRENT =
            ThreadLocal.withInitial(() -> new ForeignThread(DefaultEngine.INSTANCE));

    private ThreadTasks() {}

    static Task current() {
        return CURRENT.get();
    }

    /** Runs a task to its end on the calling thread, which was started for it. */
    static void run(Task task) {
        CURRENT.set(task);
        task.runTurn(null);
    }

    /** Has the calling thread wait through this engine whenever it runs no fiber. */
    static void bindTo(Engine engine) {
        CURRENT.set(new ForeignThread(engine));
    }

    /** A thread that was not started for a task. Unless it is bound to another, it uses the default scheduler. */
    static final class ForeignThread extends Task {
        ForeignThread(Engine engine) {
            adopt(engine);
        }

        @Override
        protected void body() {
            throw new IllegalStateException(this + " is already running");
        }

        @Override
        public boolean isAlive() {
            return thread().isAlive();
        }

        @Override
        public String name() {
            return thread().getName();
        }
    }
}
