package dev.weft.integration.weaving;

import static dev.weft.integration.weaving.Probe.later;
import static dev.weft.integration.weaving.Probe.pause;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Weaving.PinCause;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

/** Where a frame cannot be saved, the code still runs once, and the report names the frame. */
class PinsTest {
    private final List<String> log = new ArrayList<>();
    private int line;

    public interface Service {
        String serve();
    }

    public final class Real implements Service {
        @Override
        public String serve() {
            handle("served");
            return "result";
        }
    }

    private void handle(String item) {
        log.add(item);
        pause();
    }

    @Test
    void forEachNamesTheJdksFrame() throws Exception {
        List<String> items = new ArrayList<>(List.of("a", "b"));

        List<PinCause> pins = pinsOf(() -> {
            items.forEach(item -> handle(item + "1"));
            items.forEach(this::handle);
            return null;
        });

        assertThat(log).containsExactly("a1", "b1", "a", "b");
        assertThat(pins)
                .hasSize(4)
                .allMatch(pin -> pin.place().startsWith("java.util.ArrayList.forEach(ArrayList.java:"));
    }

    @Test
    void aProxyRunsItsAdviceOnce() throws Exception {
        Service target = new Real();
        Service proxy = (Service) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Service.class}, (self, method, arguments) -> {
                    log.add("before");
                    String result = target.serve();
                    log.add("after");
                    return result;
                });

        assertThat(pinsOf(proxy::serve)).singleElement().asString().contains("$Proxy", ".serve(", "a proxy");
        assertThat(log).containsExactly("before", "served", "after");
    }

    @Test
    void aProxyOfAWovenLambdasInterfacesIsNotTakenForIt() throws Exception {
        Service lambda = () -> later("result");
        Service proxy = (Service) Proxy.newProxyInstance(
                getClass().getClassLoader(), lambda.getClass().getInterfaces(), (self, method, arguments) -> {
                    log.add("advice");
                    return method.invoke(lambda);
                });

        assertThat(pinsOf(proxy::serve)).hasSize(1);
        assertThat(log).containsExactly("advice");
    }

    @Test
    void reflectionAndMethodHandlesCallOnce() throws Exception {
        Service target = new Real();

        List<PinCause> pins = pinsOf(() -> {
            Service.class.getMethod("serve").invoke(target);
            try {
                return MethodHandles.lookup()
                        .findVirtual(Service.class, "serve", MethodType.methodType(String.class))
                        .invoke(target);
            } catch (Throwable e) {
                throw new AssertionError(e);
            }
        });

        assertThat(log).containsExactly("served", "served");
        assertThat(pins.get(0).place()).startsWith("java.lang.reflect.Method.invoke(");
        assertThat(pins).hasSize(2).allMatch(pin -> pin.remedy().contains("reflective"));
    }

    @Test
    void aMonitorIsReportedByMethodAndLineAndPinsOnlyWhileHeld() throws Exception {
        Probe.Run<String> run = Probe.run(this::underMonitor);

        assertThat(run.suspensions()).hasSize(2);
        assertThat(run.pins()).singleElement().asString().contains(placeOf("underMonitor"), "monitor");
    }

    private String underMonitor() {
        pause();
        synchronized (log) {
            line = later(thisLine());
        }
        return later("done");
    }

    @Test
    void aSynchronizedMethodPins() throws Exception {
        assertThat(pinsOf(this::wholly)).singleElement().asString().contains(placeOf("wholly"), "monitor");
    }

    private synchronized int wholly() {
        line = later(thisLine());
        return line;
    }

    private final class Eager {
        Eager() {
            line = later(thisLine());
        }
    }

    @Test
    void aConstructorPins() throws Exception {
        assertThat(pinsOf(Eager::new))
                .singleElement()
                .asString()
                .contains("Eager.<init>(PinsTest.java:" + line + ")", "constructor");
    }

    private static final class Lazy {
        static final String GREETING = compute();

        static String compute() {
            return later("hello");
        }
    }

    @Test
    void anInitialiserRunByACallDoesNotTakeThatCallsToken() throws Exception {
        Probe.Run<String> run = Probe.run(() -> Lazy.compute() + Lazy.GREETING);

        assertThat(run.result()).isEqualTo("hellohello");
        assertThat(run.pins()).singleElement().asString().contains("Lazy.<clinit>");
        assertThat(run.suspensions()).hasSize(1);
    }

    private static final class Broken {
        static final int VALUE = Integer.parseInt("none");

        static int value() {
            return later(VALUE);
        }
    }

    @Test
    void aFailedInitialiserThrowsWhatTheJvmWould() throws Exception {
        Probe.run(() -> {
            for (int attempt = 0; attempt < 2; attempt++) {
                try {
                    line = Broken.value();
                } catch (LinkageError e) {
                    log.add(e.getClass().getSimpleName());
                }
            }
            return null;
        });

        assertThat(log).containsExactly("ExceptionInInitializerError", "NoClassDefFoundError");
    }

    @Test
    void aLockPinsFromLockToUnlockHoweverTheyAreCalled() throws Exception {
        Lock lock = new ReentrantLock();
        Lock taken = new ReentrantLock();
        CompletableFuture.runAsync(taken::lock).join();

        Probe.Run<Boolean> run = Probe.run(() -> {
            lock.lockInterruptibly();
            try (AutoCloseable unlocking = lock::unlock) {
                pause();
            }
            return later(taken.tryLock());
        });

        assertThat(run.result()).isFalse();
        assertThat(run.pins()).hasSize(1);
        assertThat(run.suspensions()).hasSize(1);
    }

    @Test
    void theLogNamesTheFrameThatTookALockAndTheWait() throws Exception {
        CompletableFuture<String> warning = new CompletableFuture<>();
        Logger logger = Logger.getLogger("dev.weft.fiber");
        logger.setFilter(entry -> !(entry.getMessage().contains("is pinned") && warning.complete(entry.getMessage())));
        try (Scheduler scheduler = Scheduler.forkJoin("locks")) {
            Fiber<String> holder = Fiber.start(scheduler, "holder", () -> holdingLock(warning));

            assertThat(holder.get(30, TimeUnit.SECONDS))
                    .contains("pinned at " + placeOf("take"), "Lock", "PinsTest.holdingLock(");
        } finally {
            logger.setFilter(null);
        }
    }

    @SuppressWarnings("LockNotBeforeTry") // Only the lock that began the present hold is to be named.
    private String holdingLock(CompletableFuture<String> warning) throws Exception {
        Lock lock = new ReentrantLock();
        lock.lock();
        lock.unlock();
        take(lock);
        lock.lock();
        try {
            return Fiber.await(warning);
        } finally {
            lock.unlock();
            lock.unlock();
        }
    }

    private void take(Lock lock) {
        line = thisLine() + 1;
        assertThat(lock.tryLock()).isTrue();
    }

    private String placeOf(String method) {
        return PinsTest.class.getName() + "." + method + "(PinsTest.java:" + line + ")";
    }

    private static int thisLine() {
        return new Throwable().getStackTrace()[1].getLineNumber();
    }

    private static List<PinCause> pinsOf(Callable<?> body) throws Exception {
        Probe.Run<?> run = Probe.run(body);
        assertThat(run.suspensions()).isEmpty();
        return run.pins();
    }
}
