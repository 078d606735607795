package dev.weft.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.DeadLetter;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two nodes, with two builds of one protocol. */
class UpgradeTest extends RemoteSuite {
    private static final String OLD = """
            import java.util.*;
            public sealed interface Shop {
                enum Size { S, M, L }
                record Order(String item, int count, String fax, Size size) implements Shop {}
                record Price(int cents) implements Shop {}
                record Tags(List<String> tags) implements Shop {}
                record Kind(int code) implements Shop {}
                record Stock(EnumMap<?, ?>[] shelves) implements Shop {
                    public String toString() { return "Stock " + Arrays.toString(shelves); }
                }
                final class Cart implements Shop {
                    int items = 3;
                    public String toString() { return "Cart " + items; }
                }
                Map<String, Object> SAMPLES = Map.of(
                        "order", new Order("tea", 2, "555", Size.L), "price", new Price(5), "cart", new Cart(),
                        "tags", new Tags(List.of("a")), "kind", new Kind(1));
            }
            """;

    private static final String NEW = """
            import java.util.*;
            public sealed interface Shop {
                record Added(Coupon coupon) implements Shop {}
                record Coupon(Level level, Coupon[] more, EnumSet<Level> levels, Map<Level, String> notes) {}
                enum Level { GOLD }
                enum Size { XL, L, M, S }
                record Order(Size size, Coupon coupon, int count, String item, long due, List<String> notes,
                        Optional<String> gift) implements Shop {}
                record Price(String cents) implements Shop {}
                record Tags(List<Integer> tags) implements Shop {}
                enum Kind implements Shop { ONE }
                record Stock(EnumMap<?, ?>[] returns, EnumMap<?, ?>[] shelves) implements Shop {}
                final class Cart implements Shop {
                    String currency = "EUR";
                    int items = 4;
                    public String toString() { return "Cart " + items + " " + currency; }
                }
                Coupon COUPON = new Coupon(Level.GOLD, new Coupon[] {new Coupon(null, null, null, null)},
                        EnumSet.of(Level.GOLD), new TreeMap<>(Map.of(Level.GOLD, "x")));
                Map<String, Object> SAMPLES = Map.of(
                        "order", new Order(Size.S, COUPON, 7, "jam", 9, List.of("n"), Optional.of("g")),
                        "huge", new Order(Size.XL, null, 0, "", 0, List.of(), Optional.empty()),
                        "added", new Added(COUPON), "cart", new Cart(),
                        "stock", new Stock(new EnumMap<?, ?>[] {new EnumMap<>(Map.of(Level.GOLD, 1))},
                                new EnumMap<?, ?>[] {new EnumMap<>(Map.of(Size.S, 2))}));
            }
            """;

    private static Class<?> oldBuild;
    private static Class<?> newBuild;

    private Peer older;
    private Peer newer;

    private static final class Peer {
        final Site site;
        final Probe probe;
        final Map<?, ?> samples;
        ActorRef<Object> other;

        Peer(Site site, Class<?> build) throws ReflectiveOperationException {
            this.site = site;
            probe = site.probe();
            samples = (Map<?, ?>) build.getField("SAMPLES").get(null);
        }

        void send(String sample) {
            other.send(samples.get(sample));
        }

        /** The next message is reported and skipped, and the connection goes on. */
        void refuses(Peer sender, String sample, String... words) throws InterruptedException {
            site.deadLetters.clear();
            sender.send(sample);
            sender.other.send("next");
            assertThat(probe.next()).isEqualTo("next");
            until(() -> !site.deadLetters.isEmpty());
            DeadLetter letter = site.deadLetters.remove();
            assertThat(letter.reason()).isEqualTo(DeadLetter.Reason.UNREADABLE);
            assertThat((Throwable) letter.message()).hasMessageContainingAll(words);
        }
    }

    @BeforeAll
    static void build(@TempDir Path folder) throws Exception {
        oldBuild = compile(folder.resolve("old"), OLD);
        newBuild = compile(folder.resolve("new"), NEW);
    }

    private static Class<?> compile(Path folder, String source) throws IOException, ClassNotFoundException {
        Path file = Files.writeString(Files.createDirectory(folder).resolve("Shop.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", folder.toString(), file.toString()))
                .isZero();
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}).loadClass("Shop");
    }

    @BeforeEach
    void connect() throws Exception {
        older = new Peer(site(builder -> builder.messages(oldBuild)), oldBuild);
        newer = new Peer(site(builder -> builder.messages(newBuild)), newBuild);
        older.other = older.site.refTo(newer.site, newer.probe.ref());
        newer.other = newer.site.refTo(older.site, older.probe.ref());
    }

    @Test
    void componentsAndConstantsAreMatchedByName() throws Exception {
        older.send("order");
        newer.send("order");
        assertThat(newer.probe.next())
                .hasToString("Order[size=L, coupon=null, count=2, item=tea, due=0, notes=[], gift=Optional.empty]");
        assertThat(older.probe.next()).hasToString("Order[item=jam, count=7, fax=null, size=S]");
    }

    @Test
    void aPlainClassKeepsTheInitialValueOfAFieldThatItsSenderLacks() throws Exception {
        older.send("cart");
        newer.send("cart");
        assertThat(newer.probe.next()).hasToString("Cart 3 EUR");
        assertThat(older.probe.next()).hasToString("Cart 4");
    }

    @Test
    void anUnknownComponentIsSkippedEvenIfItsArrayTypeIsKnown() throws Exception {
        newer.send("stock");
        newer.other.send("next");
        assertThat(older.probe.next()).hasToString("Stock [{S=2}]");
    }

    @Test
    void whatTheOldBuildLacksIsNamedAndSkipped() throws Exception {
        older.refuses(newer, "added", "Shop$Added", "is not registered here");
        older.refuses(newer, "huge", "Shop$Size has no constant \"XL\"", "Shop$Order.size");
    }

    @Test
    void anIncompatibleChangeNamesTheTypeAndTheComponent() throws Exception {
        newer.refuses(older, "price", "the component cents of Shop$Price", "java.lang.String", "java.lang.Integer");
        newer.refuses(older, "tags", "the component tags of Shop$Tags", "holds java.lang.String");
        newer.refuses(older, "kind", "Shop$Kind is ENUM here");
    }
}
