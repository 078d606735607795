package dev.weft.bench.loom;

/** The code of a virtual thread. It is its own {@link Runnable}, so that starting it costs no wrapper. */
interface Body extends Runnable {
    void act() throws Exception;

    @Override
    default void run() {
        try {
            act();
        } catch (Exception e) {
            throw new IllegalStateException("A benchmark's virtual thread failed", e);
        }
    }

    static Thread start(Body body) {
        return Thread.startVirtualThread(body);
    }
}
