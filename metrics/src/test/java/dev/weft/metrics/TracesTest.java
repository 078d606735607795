package dev.weft.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.ReplyTo;
import dev.weft.fiber.Fiber;
import dev.weft.metrics.Bridge.Finished;
import dev.weft.metrics.Worker.Job;
import dev.weft.remote.Node;
import io.micrometer.context.ContextRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.tracing.BaggageInScope;
import io.micrometer.tracing.Span;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.contextpropagation.ObservationAwareSpanThreadLocalAccessor;
import io.micrometer.tracing.handler.DefaultTracingObservationHandler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.slf4j.MDC;

@ParameterizedClass
@EnumSource(Bridge.class)
class TracesTest {
    private static final ThreadLocal<String> TENANT = new ThreadLocal<>();

    private final Queue<Finished> spans = new ConcurrentLinkedQueue<>();
    private final ObservationRegistry observations = ObservationRegistry.create();
    private final Bridge bridge;
    private final Tracer tracer;
    private final Propagation propagation;
    private ActorSystem system;

    TracesTest(Bridge bridge) {
        this.bridge = bridge;
        tracer = bridge.tracer(spans);
        observations.observationConfig().observationHandler(new DefaultTracingObservationHandler(tracer));
        ContextRegistry accessors = new ContextRegistry()
                .loadThreadLocalAccessors()
                .registerThreadLocalAccessor(new ObservationAwareSpanThreadLocalAccessor(tracer))
                .registerThreadLocalAccessor("tenant", TENANT);
        propagation = new Propagation().mdc().traces(tracer).threadLocals(accessors);
    }

    @BeforeEach
    void start() {
        system = Carriers.system("shop", 2, propagation);
    }

    @AfterEach
    void close() {
        system.close();
        TENANT.remove();
    }

    @Test
    void aTraceGoesFromAnHttpRequestThroughTwoActorsAndBack() throws Exception {
        ActorRef<Job> stock = system.spawn(new Worker("stock"));
        ActorRef<Job> orders = system.spawn(new Worker("orders"));
        Worker.Question<Boolean> order = self -> {
            Observation own = Observation.start("order", observations);
            try (Observation.Scope scope = own.openScope()) {
                Worker.ask(stock, other -> {
                    Fiber.sleep(1);
                    return mark("reserve");
                });
                mark("reserved");
            }
            own.stop();
            return mark("ordered");
        };
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", exchange -> {
            Observation request = Observation.start("request", observations);
            try (Observation.Scope scope = request.openScope()) {
                var unused = orders.askAsync((ReplyTo<Boolean> reply) -> Worker.job(order, reply), Worker.PATIENCE)
                        .handle((done, failure) -> {
                            mark("respond");
                            request.stop();
                            try (exchange) {
                                exchange.sendResponseHeaders(failure == null ? 204 : 500, -1);
                            } catch (IOException gone) {
                                throw new UncheckedIOException(gone);
                            }
                            return null;
                        });
            }
        });
        server.start();
        try {
            URI uri = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
            assertThat(IntStream.range(0, 20).parallel().mapToObj(i -> status(uri)))
                    .containsOnly(204);
        } finally {
            server.stop(0);
        }
        assertThat(spans.stream()
                        .collect(Collectors.groupingBy(Finished::trace))
                        .values())
                .hasSize(20)
                .allSatisfy(trace -> assertThat(parents(trace))
                        .isEqualTo(Map.of(
                                "request", "",
                                "order", "request",
                                "reserve", "order",
                                "reserved", "order",
                                "ordered", "request",
                                "respond", "request")));
    }

    @Test
    void scopesThatAnActorOpensAreClosedOnAnotherCarrier() {
        ActorRef<Job> worker = system.spawn(new Worker("worker"));
        TENANT.set("acme");
        List<Object> left = inRequest(() -> Worker.ask(worker, self -> {
            Observation outer = Observation.start("outer", observations);
            List<Object> seen;
            try (Observation.Scope first = outer.openScope()) {
                Observation inner = Observation.start("inner", observations);
                try (Observation.Scope second = inner.openScope()) {
                    seen = Carriers.move(this::context);
                    mark("a");
                    Fiber.blocking(() -> mark("b"));
                }
                inner.stop();
                mark("c");
                assertThat(Carriers.move(this::context)).isEmpty();
            }
            outer.stop();
            mark("d");
            assertThat(TENANT.get()).isEqualTo("acme");
            if (bridge == Bridge.BRAVE) {
                assertThat(MDC.get("spanId"))
                        .isEqualTo(tracer.currentSpan().context().spanId());
            }
            return seen;
        }));
        TENANT.remove();
        assertThat(left).isEmpty();
        assertThat(parents(List.copyOf(spans)))
                .isEqualTo(Map.of(
                        "request", "", "outer", "request", "inner", "outer", "a", "inner", "b", "inner", "c", "outer",
                        "d", "request"));
        assertThat(Worker.<List<Object>>ask(worker, self -> context())).isEmpty();
    }

    @Test
    void aSpanWithoutAnObservationFollowsTheFiber() {
        ActorRef<Job> worker = system.spawn(new Worker("worker"));
        List<Object> left = inRequest(() -> Worker.ask(worker, self -> {
            String before = tracer.currentSpan().context().spanId();
            Span span = tracer.nextSpan().name("span").start();
            List<Object> seen;
            try (Tracer.SpanInScope scope = tracer.withSpan(span)) {
                seen = Carriers.move(this::context);
                mark("inside");
            }
            span.end();
            assertThat(tracer.currentSpan().context().spanId()).isEqualTo(before);
            mark("after");
            return seen;
        }));
        assertThat(left).isEmpty();
        assertThat(parents(List.copyOf(spans)))
                .isEqualTo(Map.of("request", "", "span", "request", "inside", "span", "after", "request"));
        assertThat(Worker.<List<Object>>ask(worker, self -> context())).isEmpty();
    }

    @Test
    void baggageFollowsAndScopesStillClose() {
        ActorRef<Job> worker = system.spawn(new Worker("worker"));
        inRequest(() -> {
            try (BaggageInScope baggage = tracer.createBaggageInScope("plan", "gold")) {
                return Worker.ask(worker, self -> {
                    Observation outer = Observation.start("outer", observations);
                    try (Observation.Scope first = outer.openScope()) {
                        Observation inner = Observation.start("inner", observations);
                        try (Observation.Scope second = inner.openScope()) {
                            assertThat(Carriers.move(this::context)).isEmpty();
                            assertThat(tracer.getAllBaggage()).containsEntry("plan", "gold");
                        }
                        inner.stop();
                        mark("a");
                    }
                    outer.stop();
                    mark("b");
                    // With baggage, OpenTelemetry ignores this close. Still nothing may reach the next message.
                    try (Tracer.SpanInScope scope =
                            tracer.withSpan(tracer.nextSpan().start())) {
                        assertThat(Carriers.move(this::context)).isEmpty();
                    }
                    return true;
                });
            }
        });
        assertThat(parents(List.copyOf(spans)))
                .isEqualTo(Map.of("request", "", "outer", "request", "inner", "outer", "a", "outer", "b", "request"));
        assertThat(Worker.<Map<String, String>>ask(worker, self -> tracer.getAllBaggage()))
                .isEmpty();
        assertThat(Worker.<List<Object>>ask(worker, self -> context())).isEmpty();
    }

    @Test
    void aScopeThatIsMisusedStaysOnNoCarrier() throws Exception {
        try (ActorSystem narrow = Carriers.system("narrow", 1, propagation)) {
            Worker worker = new Worker("worker");
            ActorRef<Job> ref = narrow.spawn(worker);
            inRequest(() -> {
                ref.send(self -> Observation.start("never closed", observations).openScope());
                ref.send(self -> {
                    try (Observation.Scope scope =
                            Observation.start("over a receive", observations).openScope()) {
                        self.receive();
                    }
                });
                return null;
            });
            inRequest(() -> ref.trySend(self -> {}));
            assertThat(Worker.<List<Object>>ask(ref, self -> context())).isEmpty();
            assertThat(Carriers.look(narrow, this::context)).isEmpty();

            ref.send(self -> {
                Observation.start("at the end", observations).openScope();
                self.self().kill();
                Fiber.sleep(60_000);
            });
            await().until(() -> narrow.statistics().total().alive() == 0);
            assertThat(Carriers.look(narrow, this::context)).isEmpty();
        }
    }

    @Test
    void scopesDoNotPileUpAlongAChainOfMessages() {
        ActorRef<Job> worker = system.spawn(new Worker("worker"));
        Observation.Scope below = inRequest(
                        () -> inRequest(() -> Worker.ask(worker, self -> observations.getCurrentObservationScope())))
                .getPreviousObservationScope();
        assertThat(below).isNull();
    }

    @Test
    void aTraceCrossesToAnotherNode() throws Exception {
        try (ActorSystem far = Carriers.system("far", 2, propagation)) {
            Node server = Echo.serve(far, () -> {
                String logged = String.valueOf(MDC.get("traceId"));
                Fiber.sleep(1);
                mark("far");
                return logged;
            });
            Node client = Echo.client(system);
            String logged = inRequest(() -> Echo.ask(client, server));
            assertThat(parents(List.copyOf(spans))).isEqualTo(Map.of("request", "", "far", "request"));
            assertThat(spans)
                    .extracting(Finished::trace)
                    .containsOnly(spans.peek().trace());
            if (bridge == Bridge.BRAVE) {
                assertThat(logged).isEqualTo(spans.peek().trace());
            }
            String first = spans.peek().trace();
            spans.clear();
            Echo.ask(client, server);
            assertThat(spans).singleElement().extracting(Finished::trace).isNotEqualTo(first);
        }
    }

    @Test
    void aTraceparentIsCheckedAndKeepsItsSamplingFlag() {
        TraceparentPropagator propagator = new TraceparentPropagator(tracer);
        String unsampled = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-00";
        for (String bad :
                List.of("", "secret\n", unsampled + "x", unsampled.replace("b7ad6b7169203331", "0".repeat(16)))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> propagator.restore(bad))
                    .withMessage("another node has sent a traceparent that is not in the W3C format");
        }
        assertThat(Worker.<String>ask(system.spawn(new Worker("worker")), self -> {
                    propagator.restore(unsampled);
                    return propagator.capture();
                }))
                .isEqualTo(unsampled);
        assertThat(new TraceparentPropagator(Tracer.NOOP).capture()).isNull();
    }

    private interface Request<T> {
        T run() throws Exception;
    }

    private <T> T inRequest(Request<T> request) {
        Observation observation = Observation.start("request", observations);
        try (Observation.Scope scope = observation.openScope()) {
            return request.run();
        } catch (Exception failure) {
            throw new AssertionError(failure);
        } finally {
            observation.stop();
        }
    }

    private boolean mark(String name) {
        Observation.start(name, observations).stop();
        return true;
    }

    /** All that is in force on the calling thread. */
    private List<Object> context() {
        return Stream.of(
                        observations.getCurrentObservationScope(),
                        tracer.currentTraceContext().context(),
                        TENANT.get(),
                        MDC.get("traceId"),
                        MDC.get("spanId"))
                .filter(Objects::nonNull)
                .toList();
    }

    /** The name of each span's parent. */
    private static Map<String, String> parents(List<Finished> trace) {
        Map<String, String> names = trace.stream().collect(Collectors.toMap(Finished::id, Finished::name));
        return trace.stream().collect(Collectors.toMap(Finished::name, span -> names.getOrDefault(span.parent(), "")));
    }

    private static int status(URI uri) {
        try {
            return ((HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY)).getResponseCode();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
