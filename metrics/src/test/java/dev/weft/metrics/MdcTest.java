package dev.weft.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.ReplyTo;
import dev.weft.fiber.Fiber;
import dev.weft.metrics.Worker.Job;
import dev.weft.remote.Node;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.SupervisorSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

class MdcTest {
    private final Logger log = (Logger) LoggerFactory.getLogger(MdcTest.class);
    private final Map<String, Map<String, String>> logged = new ConcurrentHashMap<>();
    private final ActorSystem system = Carriers.system("shop", 2, new Propagation().mdc("request"));

    @BeforeEach
    void listen() {
        AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
            @Override
            protected void append(ILoggingEvent event) {
                logged.put(event.getFormattedMessage(), event.getMDCPropertyMap());
            }
        };
        appender.start();
        log.setLevel(Level.INFO);
        log.setAdditive(false);
        log.addAppender(appender);
    }

    @AfterEach
    void close() {
        system.close();
        log.detachAndStopAllAppenders();
        MDC.clear();
    }

    @Test
    void followsTheFiberAndStaysOnNoCarrier() {
        ChildSpec<Job> stock = ChildSpec.of("stock", () -> new Worker("stock"));
        ActorRef<Job> ref =
                SupervisorSpec.oneForOne("top").child(stock).start(system).ref(stock);
        MDC.put("user", "ann");
        Map<String, String> left = Worker.ask(ref, self -> {
            MDC.put("step", "1");
            Map<String, String> seen = Carriers.move(MdcTest::entries);
            log.info("moved");
            return Fiber.blocking(() -> {
                log.info("blocking");
                return seen;
            });
        });
        MDC.clear();
        assertThat(left).isEmpty();
        assertThat(logged)
                .containsEntry("moved", Map.of("actor", "top/stock", "user", "ann", "step", "1"))
                .containsEntry("blocking", logged.get("moved"));
        assertThat(Worker.<Map<String, String>>ask(ref, self -> entries())).isEqualTo(Map.of("actor", "top/stock"));
    }

    @Test
    void eachReceiverHasItsOwnPathAndKeepsItsOwnEntries() {
        String odd = "a\"\n<b>%X";
        ActorRef<Job> back = system.spawn(new Worker(odd) {
            @Override
            protected void init() {
                MDC.clear();
                MDC.put("shard", "7");
                MDC.put("user", "nobody");
            }
        });
        ActorRef<Job> front = system.spawn(new Worker("front"));
        MDC.put("user", "ann");
        Worker.ask(front, self -> {
            Worker.ask(back, other -> {
                log.info("back");
                return true;
            });
            log.info("front");
            return true;
        });
        MDC.clear();
        assertThat(logged)
                .containsEntry("back", Map.of("actor", odd, "user", "ann", "shard", "7"))
                .containsEntry("front", Map.of("actor", "front", "user", "ann"));
        assertThat(Worker.<Map<String, String>>ask(back, self -> entries()))
                .isEqualTo(Map.of("actor", odd, "user", "nobody", "shard", "7"));
    }

    @Test
    void requestsThatShareCarriersDoNotMix() {
        List<CompletableFuture<Void>> replies = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            String id = "r" + i;
            MDC.put("request", id);
            ActorRef<Job> worker = i % 20 == 0 ? system.spawnThread(new Worker(id)) : system.spawn(new Worker(id));
            Worker.Question<Boolean> question = self -> {
                Fiber.sleep(2);
                log.info("in {}", id);
                return true;
            };
            replies.add(worker.askAsync((ReplyTo<Boolean> reply) -> Worker.job(question, reply), Worker.PATIENCE)
                    .thenAccept(done -> log.info("after {}", id)));
        }
        replies.forEach(CompletableFuture::join);
        for (int i = 0; i < 200; i++) {
            String id = "r" + i;
            assertThat(logged.get("in " + id)).isEqualTo(Map.of("actor", id, "request", id));
            assertThat(logged.get("after " + id)).isEqualTo(Map.of("request", id));
        }
    }

    @Test
    void onlyChosenKeysCrossToAnotherNode() throws Exception {
        try (ActorSystem far = Carriers.system("far", 2, new Propagation().mdc("request", "user"))) {
            Node server = Echo.serve(far, () -> {
                Fiber.sleep(1);
                return entries().toString();
            });
            Node client = Echo.client(system);
            MDC.put("request", "r\"1\n");
            MDC.put("user", "ann");
            assertThat(Echo.ask(client, server)).isEqualTo("{actor=echo, request=r\"1\n}");
            MDC.clear();
            assertThat(Echo.ask(client, server)).isEqualTo("{actor=echo}");
        }
    }

    @Test
    void thePathCannotComeFromAnotherNode() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Propagation().mdc("actor"))
                .withMessageContaining("own path");
    }

    private static Map<String, String> entries() {
        Map<String, String> entries = MDC.getCopyOfContextMap();
        return entries == null ? Map.of() : new TreeMap<>(entries);
    }
}
