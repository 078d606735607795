package dev.weft.fiber.internal;

/** The current task of each thread that is not running a fiber. */
final class ThreadTasks {
    private static final ThreadLocal<Task> CURRENT = ThreadLocal.withInitial(ForeignThread::new);

    private ThreadTasks() {}

    static Task current() {
        return CURRENT.get();
    }

    /** Runs a task to its end on the calling thread, which was started for it. */
    static void run(Task task) {
        CURRENT.set(task);
        task.runTurn(null);
    }

    /** A thread that Weft did not start. It waits and reads time through the default scheduler. */
    static final class ForeignThread extends Task {
        ForeignThread() {
            adopt(DefaultEngine.INSTANCE);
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
