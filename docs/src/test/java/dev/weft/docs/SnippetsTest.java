package dev.weft.docs;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.AskException;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.actor.LocalActor;
import dev.weft.actor.ReplyTo;
import dev.weft.behavior.Pool;
import dev.weft.behavior.Routing;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.SchedulerConfig;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.DynamicSpec;
import dev.weft.supervision.Restart;
import dev.weft.supervision.SupervisionEvent;
import dev.weft.supervision.Supervisor;
import dev.weft.supervision.SupervisorSpec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the code that the manual shows. {@link ManualTest} holds the pages to it. */
class SnippetsTest {
    @Test
    void firstService() {
        try (Console console = new Console()) {
            FirstService.main(new String[0]);

            assertThat(console.lines()).containsExactly("reserved: true");
        }
    }

    @Test
    void fibers(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("price"), "12");
        CompletableFuture<Integer> quantity = CompletableFuture.completedFuture(3);

        Fiber<Integer> total = Fiber.start(() -> {
            String price = Fiber.blocking(() -> Files.readString(file));
            return Integer.parseInt(price) * Fiber.await(quantity);
        });
        int result = total.get();

        assertThat(result).isEqualTo(36);
        assertThat(total.isFiber()).isTrue();
    }

    @Test
    void aSecondScheduler() throws Exception {
        try (Scheduler reports =
                        Scheduler.forkJoin("reports", SchedulerConfig.defaults().withCarriers(1));
                ActorSystem system = ActorSystem.create("shop")) {
            ActorRef<Void> report = system.spawn(new Report(), reports);

            assertThat(LocalActor.<String>get(report)).startsWith("weft-reports-");
        }
    }

    static final class Report extends BasicActor<Void, String> {
        @Override
        protected String doRun() {
            return Thread.currentThread().getName();
        }
    }

    @Test
    void mailboxes() {
        MailboxConfig orders = new MailboxConfig(1024, OverflowPolicy.BLOCK);
        MailboxConfig prices = MailboxConfig.ring(4096, OverflowPolicy.DISPLACE);
        MailboxConfig audit = new MailboxConfig(64, OverflowPolicy.BACKOFF).withBackoffTime(ofMillis(200));

        assertThat(orders.size()).isEqualTo(1024);
        assertThat(prices.isRing()).isTrue();
        assertThat(audit.backoffTime()).hasMillis(200);
    }

    sealed interface Event {}

    record Done(ExitReason reason) implements Event {}

    record TooSlow() implements Event {}

    static final class Deadline extends BasicActor<Event, Event> {
        @Override
        protected Event doRun() throws InterruptedException {
            ActorRef<Void> job =
                    spawnWatched(new Report(), exit -> new Done(exit.reason())).ref();
            startTimer("deadline", new TooSlow(), ofSeconds(30));
            Event first = receive();
            if (first instanceof TooSlow) {
                job.kill();
            }
            return first;
        }
    }

    @Test
    void watchesAndTimers() throws Exception {
        try (ActorSystem system = ActorSystem.create("shop")) {
            assertThat(LocalActor.<Event>get(system.spawn(new Deadline())))
                    .isEqualTo(new Done(new ExitReason.Normal()));
        }
    }

    record Price(String sku, ReplyTo<Integer> reply) {}

    static final class Database extends BasicActor<Price, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Price request = receive();
                request.reply().send(request.sku().length());
            }
        }
    }

    static final class Catalogue extends BasicActor<Price, Void> {
        private final ActorRef<Price> database;

        Catalogue(ActorRef<Price> database) {
            this.database = database;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Price request = receive();
                request.reply().send(database.ask(reply -> new Price(request.sku(), reply), ofSeconds(30)));
            }
        }
    }

    @Test
    void askFailures() throws Exception {
        try (ActorSystem system = ActorSystem.create("shop")) {
            ActorRef<Price> catalogue = system.spawn(new Database());
            catalogue.stop();
            LocalActor.join(catalogue);
            boolean safeToRepeat = false;

            try {
                int price = catalogue.ask(reply -> new Price("tea", reply), ofSeconds(1));
                System.out.println(price);
            } catch (AskException e) {
                safeToRepeat = e.reason().neverDelivered();
            }

            assertThat(safeToRepeat).isTrue();
        }
    }

    @Test
    void trees() {
        try (ActorSystem system = ActorSystem.create("shop")) {
            ChildSpec<Price> database = ChildSpec.of("database", Database::new).shutdown(ofSeconds(10));
            ChildSpec<Price> catalogue = ChildSpec.wired("catalogue", tree -> new Catalogue(tree.ref(database)));
            ChildSpec<Void> report = ChildSpec.of("report", Report::new).restart(Restart.TRANSIENT);

            Supervisor shop = SupervisorSpec.oneForOne("shop")
                    .maxRestarts(5, ofSeconds(10))
                    .child(SupervisorSpec.restForOne("prices").child(database).child(catalogue))
                    .child(report)
                    .start(system);

            int price = shop.ref(catalogue).ask(reply -> new Price("tea", reply), ofSeconds(30));
            assertThat(price).isEqualTo(3);
        }
    }

    @Test
    void backoffAndEvents() throws Exception {
        BlockingQueue<String> restarts = new LinkedBlockingQueue<>();
        try (ActorSystem system = ActorSystem.create("shop")) {
            ChildSpec<Price> database = ChildSpec.of("database", Database::new)
                    .backoff(ofMillis(100), ofSeconds(30))
                    .retryForever();
            SupervisorSpec watched = SupervisorSpec.oneForOne("shop").onEvent(event -> {
                if (event instanceof SupervisionEvent.Restarting restarting) {
                    restarts.add(restarting.path() + " in " + restarting.delay().toMillis() + " ms");
                }
            });

            watched.child(database).start(system).ref(database).kill();

            assertThat(restarts.take()).matches("shop/database in 1[01]\\d ms");
        }
    }

    @Test
    void aChildForEachKey() {
        try (ActorSystem system = ActorSystem.create("shop")) {
            DynamicSpec<String, Price> regions = DynamicSpec.<String, Price>of(
                            "regions", region -> ChildSpec.of(region, Database::new))
                    .maxChildren(1_000);
            Supervisor shop = SupervisorSpec.oneForOne("shop").child(regions).start(system);

            ActorRef<Price> north = shop.supervisor(regions).getOrStart("north");

            assertThat(shop.supervisor(regions).lookup("north")).contains(north);
        }
    }

    @Test
    void pool() {
        try (ActorSystem system = ActorSystem.create("shop")) {
            ChildSpec<Price> worker = ChildSpec.of("database", Database::new);
            ChildSpec<Price> pool = ChildSpec.of("prices", () -> new Pool<>(worker, 4, Routing.keyHash(Price::sku)));
            ActorRef<Price> prices =
                    SupervisorSpec.oneForOne("shop").child(pool).start(system).ref(pool);

            int price = prices.ask(reply -> new Price("tea", reply), ofSeconds(30));
            Pool.resize(prices, 8, ofSeconds(30));

            assertThat(price).isEqualTo(3);
        }
    }
}
