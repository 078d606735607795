package dev.weft.fiber.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Makes every thread of an engine, with the context class loader of the engine's maker, and can wait for them all. */
final class Threads {
    private static final @Nullable ThreadFactory VIRTUAL = virtualThreads();
    private static final @Nullable Class<?> VIRTUAL_CLASS =
            VIRTUAL == null ? null : VIRTUAL.newThread(() -> {}).getClass();

    private final String prefix;
    private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final AtomicInteger serial = new AtomicInteger();
    private final List<Thread> made = new ArrayList<>();
    private int purgeAt = 16;

    Threads(String engineName) {
        prefix = "weft-" + engineName + "-";
    }

    private static @Nullable ThreadFactory virtualThreads() {
        if (Runtime.version().feature() < 21) {
            return null;
        }
        try {
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            return (ThreadFactory) Class.forName("java.lang.Thread$Builder")
                    .getMethod("factory")
                    .invoke(builder);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Thread.ofVirtual", e);
        }
    }

    static boolean isVirtual(Thread thread) {
        return thread.getClass() == VIRTUAL_CLASS;
    }

    /** A thread that runs callbacks or blocking calls for an engine. */
    static final class Service extends Thread {
        final Threads maker;
        final boolean mayBlock;

        private Service(Threads maker, boolean mayBlock, Runnable body) {
            super(null, body, "", 0, false);
            this.maker = maker;
            this.mayBlock = mayBlock;
        }
    }

    ThreadFactory services(String role, boolean mayBlock) {
        return body -> adopt(role, new Service(this, mayBlock, body));
    }

    Thread platform(String role, Runnable body) {
        return adopt(role, new Thread(null, body, role, 0, false));
    }

    /** A virtual thread if this JDK has them. */
    Thread lightest(String role, Runnable body) {
        return VIRTUAL != null ? adopt(role, VIRTUAL.newThread(body)) : platform(role, body);
    }

    synchronized <T extends Thread> T adopt(String role, T thread) {
        thread.setName(prefix + role + "-" + serial.incrementAndGet());
        thread.setDaemon(true);
        thread.setContextClassLoader(loader);
        if (made.size() >= purgeAt) {
            made.removeIf(other -> other.getState() == Thread.State.TERMINATED);
            purgeAt = 16 + 2 * made.size();
        }
        made.add(thread);
        return thread;
    }

    /** Gives the threads, other than the caller's, that are still alive after the timeout. */
    List<Thread> joinOthers(long nanos) throws InterruptedException {
        long began = System.nanoTime();
        List<Thread> alive = alive();
        while (!alive.isEmpty() && System.nanoTime() - began < nanos) {
            for (Thread thread : alive) {
                TimeUnit.NANOSECONDS.timedJoin(thread, nanos - (System.nanoTime() - began));
            }
            alive = alive();
        }
        return alive;
    }

    private synchronized List<Thread> alive() {
        return made.stream()
                .filter(thread -> thread.isAlive() && thread != Thread.currentThread())
                .toList();
    }
}
