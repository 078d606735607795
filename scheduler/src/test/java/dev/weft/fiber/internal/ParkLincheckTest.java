package dev.weft.fiber.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.weft.testing.Races;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A task that goes idle against each way of waking it. After the race, whatever was submitted runs. */
@Timeout(300)
class ParkLincheckTest {
    private final ManualEngine engine = new ManualEngine();

    @Test
    void aSuspendingFiberMissesNoWake() {
        Races.explore(() -> {
            engine.reset();
            Cause cause = new Cause();
            ManualTask fiber = new ManualTask() {
                @Override
                protected Blocker turn() {
                    return cause.ready ? null : cause;
                }
            };
            fiber.startOn(engine);

            Races.race(engine::runAll, () -> cause.wake(fiber));

            engine.runAll();
            assertFalse(fiber.isAlive());
        });
    }

    @Test
    void aFiberThatTwoWakersSubmitRunsOnOneThreadAtATimeAndSeesBoth() {
        Races.explore(() -> {
            engine.reset();
            AtomicInteger causes = new AtomicInteger();
            AtomicInteger inside = new AtomicInteger();
            AtomicInteger overlaps = new AtomicInteger();
            ManualTask fiber = new ManualTask() {
                @Override
                protected Blocker turn() {
                    overlaps.addAndGet(inside.getAndIncrement());
                    Blocker next = causes.get() == 2 ? null : new Cause();
                    inside.decrementAndGet();
                    return next;
                }
            };
            fiber.startOn(engine);
            engine.runAll();
            Runnable wakeAndRun = () -> {
                causes.incrementAndGet();
                fiber.nudge();
                engine.runAll();
            };

            Races.race(wakeAndRun, wakeAndRun);

            assertEquals(0, overlaps.get());
            assertFalse(fiber.isAlive());
        });
    }

    @Test
    void aSuspendingFiberMissesNoUnpark() {
        Races.explore(() -> {
            engine.reset();
            ManualTask fiber = new ManualTask() {
                @Override
                protected Blocker turn() {
                    return permit ? null : new Cause();
                }
            };
            fiber.startOn(engine);

            Races.race(engine::runAll, fiber::unpark);

            engine.runAll();
            assertFalse(fiber.isAlive());
        });
    }

    @Test
    void aBlockingStrandMissesNeitherAWakeNorAnUnpark() {
        Races.explore(() -> {
            engine.reset();
            Cause cause = new Cause();
            ManualTask strand = new ManualTask() {
                @Override
                protected Blocker turn() {
                    return null;
                }
            };
            strand.adopt(engine);

            Races.race(
                    () -> {
                        while (!strand.permit) {
                            strand.park(new Cause());
                        }
                    },
                    strand::unpark);
            Races.race(
                    () -> {
                        while (!cause.ready) {
                            strand.park(cause);
                        }
                    },
                    () -> cause.wake(strand));

            assertFalse(strand.isBlocked());
        });
    }

    @Test
    void anInterruptIsSeenOnceAndNeverLeftOnTheCarrier() {
        Races.explore(() -> {
            engine.reset();
            int[] seen = {0};
            ManualTask fiber = new ManualTask() {
                @Override
                protected Blocker turn() {
                    seen[0] += Thread.interrupted() ? 1 : 0;
                    return new Cause();
                }
            };
            fiber.startOn(engine);

            Races.race(engine::runAll, fiber::interrupt);

            assertFalse(Thread.interrupted());
            engine.runAll();
            assertEquals(1, seen[0]);
            assertTrue(fiber.isParked());
        });
    }

    @Test
    void aFiberThatTheNextClaimParksMissesNoWake() {
        Races.explore(() -> {
            Cause cause = new Cause();
            Sleeper first = new Sleeper(cause);
            Sleeper second = new Sleeper(new Cause());
            engine.reset();

            Races.race(() -> ManualEngine.runChain(first, second), () -> {
                cause.wake(first);
                engine.runAll();
            });

            engine.runAll();
            assertFalse(first.isAlive());
            assertTrue(second.isParked());
        });
    }

    @Test
    void anInterruptNeverReachesTheNextFiberOfAChain() {
        Races.explore(() -> {
            Sleeper first = new Sleeper(new Cause());
            Sleeper second = new Sleeper(new Cause());
            engine.reset();

            Races.race(() -> ManualEngine.runChain(first, second), first::interrupt);

            engine.runAll();
            assertEquals(1, first.interrupts);
            assertEquals(0, second.interrupts);
        });
    }

    @Test
    void anInterruptNeverOutlivesAFiberThatEnds() {
        Races.explore(() -> {
            Cause cause = new Cause();
            cause.ready = true;
            Sleeper first = new Sleeper(cause);
            Sleeper second = new Sleeper(new Cause());
            engine.reset();

            Races.race(() -> ManualEngine.runChain(first, second), first::interrupt);

            engine.runAll();
            assertFalse(first.isAlive());
            assertEquals(0, second.interrupts);
        });
    }

    @Test
    void twoChainsThatEachWantTheFiberThatTheOtherIsParkingBothGoOn() {
        Races.explore(() -> {
            Sleeper one = new Sleeper(new Cause());
            Sleeper other = new Sleeper(new Cause());
            engine.reset();

            Races.race(() -> ManualEngine.runChain(one, other), () -> ManualEngine.runChain(other, one));

            assertTrue(one.isParked());
            assertTrue(other.isParked());
        });
    }

    @Test
    void aFiberThatYieldsGetsOnePlaceWhoeverWakesIt() {
        Races.explore(() -> {
            ManualTask fiber = new ManualTask() {
                @Override
                protected Blocker turn() {
                    markYielding();
                    return new Cause();
                }
            };
            fiber.startOn(engine);
            engine.reset();

            Races.race(() -> fiber.runTurn(null), fiber::unpark);

            assertEquals(1, engine.due());
        });
    }

    /** A fiber that is started, and ends once its cause is ready. */
    private final class Sleeper extends ManualTask {
        private final Cause cause;
        int interrupts;

        Sleeper(Cause cause) {
            this.cause = cause;
            startOn(engine);
        }

        @Override
        protected Blocker turn() {
            interrupts += Thread.interrupted() ? 1 : 0;
            return cause.ready ? null : cause;
        }
    }

    private static final class Cause implements Blocker {
        volatile boolean ready;

        void wake(Task task) {
            ready = true;
            task.wake(this);
        }

        @Override
        public boolean isReady() {
            return ready;
        }

        @Override
        public String describe() {
            return "the test";
        }
    }
}
