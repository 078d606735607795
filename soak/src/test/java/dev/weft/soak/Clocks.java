package dev.weft.soak;

import static dev.weft.soak.Violation.check;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.BasicActor;
import dev.weft.actor.DeadLetter.Reason;
import dev.weft.actor.ReplyTo;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Strand;
import dev.weft.soak.Message.Item;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;

/**
 * Timers fire once and never early, or never once cancelled. Replies race with timeouts, and each is either its ask's
 * result or a dead letter. The actors last, so a timer or a timeout that they kept would show on the heap.
 */
final class Clocks implements Activity {
    private static final int ASKS = 50;

    private record Round(Ledger ledger, long seed, ReplyTo<Boolean> done) {}

    private record Ask(Ledger ledger, long pauseNanos, ReplyTo<Item> reply) {}

    private final Site site;
    private final ActorRef<Object> keeper;

    Clocks(Site site) {
        this.site = site;
        keeper = site.system.spawn(new Keeper(site.system.spawn(new Dawdler())));
    }

    @Override
    public void playRound(SplittableRandom random) throws InterruptedException {
        Ledger replies = site.books.open(1, ASKS, Set.of(Reason.LATE_REPLY));
        keeper.<Boolean>ask(done -> new Round(replies, random.nextLong(), done), Site.FOR_EVER);
        site.books.balance(replies);
    }

    private static final class Dawdler extends BasicActor<Ask, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Ask ask = receive();
                Strand.sleep(Duration.ofNanos(ask.pauseNanos()));
                ask.reply().send(ask.ledger().issue(0));
            }
        }
    }

    private static final class Keeper extends BasicActor<Object, Void> {
        private final ActorRef<Ask> dawdler;

        Keeper(ActorRef<Ask> dawdler) {
            this.dawdler = dawdler;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Object message = receive(Site.FOR_EVER);
                check(message instanceof Round, "timer %s fired after its round", message);
                Round round = (Round) message;
                SplittableRandom random = new SplittableRandom(round.seed());
                runTimers(random);
                for (int left = ASKS - 1; left >= 0; left--) {
                    // The last is answered, so every reply has been issued when the round ends.
                    ask(round.ledger(), left == 0 ? Site.FOR_EVER : anyTimeout(random), random);
                }
                round.done().send(true);
            }
        }

        private static Duration anyTimeout(SplittableRandom random) {
            return random.nextInt(4) == 0 ? Site.FOR_EVER : Duration.ofNanos(random.nextInt(1, 1_000_000));
        }

        private void runTimers(SplittableRandom random) throws InterruptedException {
            Map<Object, Long> due = new HashMap<>();
            for (int key = 0; key < 100; key++) {
                Duration delay = anyTimeout(random);
                due.put(key, System.nanoTime() + delay.toNanos());
                startTimer(key, key, delay);
            }
            startRepeatingTimer("pulse", "pulse", Duration.ofNanos(200_000));
            for (int key = 0; key < 100; key++) {
                if (random.nextInt(4) == 0 || due.get(key) - System.nanoTime() > Site.FOR_EVER.toNanos() / 2) {
                    cancelTimer(key);
                    due.remove(key);
                }
            }
            for (int pulses = 0; pulses < 3 || !due.isEmpty(); ) {
                Object key = receive();
                if (key.equals("pulse")) {
                    pulses++;
                } else {
                    Long time = due.remove(key);
                    check(time != null, "timer %s fired twice, or after it was cancelled", key);
                    check(System.nanoTime() - time >= 0, "timer %s fired early", key);
                }
            }
            cancelTimer("pulse");
        }

        private void ask(Ledger ledger, Duration timeout, SplittableRandom random) throws InterruptedException {
            long pause = random.nextInt(500_000);
            long start = System.nanoTime();
            try {
                ledger.receive(
                        random.nextBoolean()
                                ? dawdler.<Item>ask(reply -> new Ask(ledger, pause, reply), timeout)
                                : Fiber.await(dawdler.<Item>askAsync(reply -> new Ask(ledger, pause, reply), timeout)));
            } catch (AskException | ExecutionException failure) {
                AskException cause = failure instanceof AskException own ? own : (AskException) failure.getCause();
                check(cause.reason() == AskException.Reason.TIMEOUT, "an ask failed with %s", cause);
                check(System.nanoTime() - start >= timeout.toNanos(), "an ask timed out before %s", timeout);
            }
        }
    }
}
