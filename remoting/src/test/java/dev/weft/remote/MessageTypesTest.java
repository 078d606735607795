package dev.weft.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.weft.actor.ActorRef;
import dev.weft.actor.DeadLetter;
import dev.weft.remote.Samples.Card;
import dev.weft.remote.Samples.Suit;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MessageTypesTest extends RemoteSuite {
    private sealed interface Shape {}

    private record Circle(double radius) implements Shape {}

    private sealed interface Polygon extends Shape {}

    private record Square(Map<String, List<Optional<Card>>> deep) implements Polygon {}

    private record Mixed(Number number, Object anything, Shape shape, String nothing) {}

    private record Box<T>(T content) {}

    private record Listeners(CopyOnWriteArrayList<String> names) {}

    private record Positive(int value) {
        Positive {
            if (Thread.currentThread().getName().contains("remote") && value < 0) {
                throw new IllegalArgumentException("negative");
            }
        }
    }

    private static class Base {
        final long id;

        Base(long id) {
            this.id = id;
        }
    }

    private static final class Account extends Base {
        final String owner;
        Account parent;
        transient String cache;

        Account(long id, String owner) {
            super(id);
            this.owner = owner;
        }
    }

    private record Unregistered() implements Serializable {}

    @SuppressWarnings("ClassCanBeStatic")
    private final class Inner {
        @Override
        public String toString() {
            return log.messages("").toString();
        }
    }

    private ActorRef<Object> echoWith(UnaryOperator<NodeBuilder> settings) throws IOException, InterruptedException {
        Site b = site(settings);
        return site(settings).refTo(b, b.probe().ref());
    }

    private ActorRef<Object> echoOf(Class<?>... types) throws IOException, InterruptedException {
        return echoWith(builder -> builder.messages(types));
    }

    @Test
    void theJdksValuesAndCollectionsArriveEqual() throws Exception {
        ActorRef<Object> far = echoOf(Card[].class);
        for (Object value : Samples.all()) {
            assertThat(Samples.comparable(echo(far, value))).isEqualTo(Samples.comparable(value));
        }
    }

    @Test
    void viewsAndWrappersArriveAsTheirContents() throws Exception {
        ActorRef<Object> far = echoOf();
        for (Object value : List.of(
                Stream.of("a", null).toList(),
                Arrays.asList(1, 2),
                Collections.emptyList(),
                Collections.unmodifiableList(new ArrayList<>(List.of(1))),
                Collections.synchronizedSet(new HashSet<>(Set.of(1, 2))),
                Collections.singletonMap("k", null),
                List.of(1, 2, 3).subList(1, 2),
                new HashMap<>(Map.of(1, 2)),
                new HashMap<>(Map.of(1, 2)).keySet(),
                new HashSet<>(Set.of(1)),
                new CopyOnWriteArrayList<>(List.of(1)))) {
            assertThat(echo(far, value)).isEqualTo(value);
        }
    }

    @Test
    void aPrivateRecordBringsAllThatItCanHold() throws Exception {
        ActorRef<Object> far = echoOf(Mixed.class, Box.class);
        Square square = new Square(Map.of("k", List.of(Optional.of(new Card(Suit.CLUBS, 2)))));
        for (Object value : List.of(
                new Mixed(7L, new Circle(1), square, null),
                new Mixed(1.5f, null, null, null),
                new Box<>(new Box<>(1)))) {
            assertThat(echo(far, value)).isEqualTo(value);
        }
    }

    @Test
    void aPlainClassNeedsNoSpecialConstructor() throws Exception {
        Account account = new Account(1, "child");
        account.parent = new Account(2, "parent");
        account.cache = "stays";

        Account copy = (Account) echo(echoOf(Account.class), account);

        assertThat(List.of(copy.id, copy.owner, copy.parent.id, copy.parent.owner))
                .isEqualTo(List.of(1L, "child", 2L, "parent"));
        assertThat(copy.cache).isNull();
    }

    private abstract static class Holder<T> {
        T held;
    }

    private static class CircleHolder extends Holder<Circle> {}

    private static final class Drawing extends CircleHolder {}

    @Test
    void aPlainClassBringsWhatItsSuperclassesAreDeclaredToHold() throws Exception {
        Drawing drawing = new Drawing();
        drawing.held = new Circle(1);

        assertThat(((Drawing) echo(echoOf(Drawing.class), drawing)).held).isEqualTo(new Circle(1));
    }

    @Test
    void anExceptionArrivesAsAStandIn() throws Exception {
        assertThat((RemoteException) echo(echoOf(), new IOException("disk")))
                .hasToString("remote java.io.IOException: disk");
    }

    @Test
    void aUsersSerializerServesSubclassesAndMayNestValues() throws Exception {
        Serializer<Path> paths = new Serializer<>() {
            @Override
            public void write(Kryo kryo, Output out, Path path) {
                kryo.writeClassAndObject(out, new Box<>(path.toString()));
                kryo.writeObject(out, new Circle(1));
                kryo.writeObjectOrNull(out, null, Circle.class);
            }

            @Override
            public Path read(Kryo kryo, Input in, Class<? extends Path> type) {
                Box<?> box = (Box<?>) kryo.readClassAndObject(in);
                assertThat(kryo.readObject(in, Circle.class)).isEqualTo(new Circle(1));
                assertThat(kryo.readObjectOrNull(in, Circle.class)).isNull();
                return Path.of((String) box.content());
            }
        };
        ActorRef<Object> far =
                echoWith(builder -> builder.messages(Box.class, Circle.class).serializer(Path.class, paths));
        assertThat(echo(far, List.of(Path.of("a", "b"), "after"))).isEqualTo(List.of(Path.of("a", "b"), "after"));
    }

    @Test
    void whatCannotTravelFailsAtItsSenderAndIsNamed() throws Exception {
        ActorRef<Object> far = echoOf(Account.class, Box.class, Listeners.class);
        Account loop = new Account(1, "self");
        loop.parent = loop;
        Map.of(
                        new Box<>(Pattern.compile("x")),
                        "java.util.regex.Pattern is not supported",
                        new Unregistered(),
                        "Unregistered is not registered",
                        loop,
                        "has a cycle",
                        new TreeSet<String>(Comparator.reverseOrder()),
                        "has a comparator",
                        new PriorityQueue<String>(),
                        "would lose its order",
                        new PriorityBlockingQueue<String>(),
                        "would lose its order",
                        new Listeners(new CopyOnWriteArrayList<>()),
                        "the component names of",
                        (Runnable) () -> {},
                        "is not registered")
                .forEach((value, reason) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> far.send(value))
                        .withMessageContaining(reason));
        assertThat(echo(far, "still")).isEqualTo("still");
    }

    @Test
    void whatCanBeSentAtTheLimitOfNestingCanBeRead() throws Exception {
        ActorRef<Object> far = echoOf(Box.class);
        Object nested = 0;
        for (int depth = 2; depth < 128; depth++) { // the echo and the number are two
            nested = new Box<>(nested);
        }
        assertThat(echo(far, nested)).isEqualTo(nested);
        Object deeper = new Box<>(nested);
        assertThatIllegalArgumentException().isThrownBy(() -> echo(far, deeper)).withMessageContaining("limit of 128");
    }

    @Test
    void aTypeThatCanNeverTravelFailsTheStart() {
        Map.<Class<?>, String>of(
                        Inner.class, "Make it a static class",
                        Runnable.class, "is not sealed",
                        Thread.class, "is not supported")
                .forEach((type, reason) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> site(builder -> builder.messages(type)))
                        .withMessageContainingAll(type.getName(), reason));
    }

    @Test
    void aRecordsConstructorChecksWhatArrives() throws Exception {
        Site a = site(builder -> builder.messages(Positive.class));
        Site b = site(builder -> builder.messages(Positive.class));
        Probe receiver = b.probe();
        ActorRef<Object> far = a.refTo(b, receiver.ref());

        far.send(new Positive(-1));
        far.send(new Positive(1));

        assertThat(receiver.next(Positive.class).value()).isEqualTo(1);
        assertThat(b.deadLetters(DeadLetter.Reason.UNREADABLE)).hasSize(1);
        assertThat(log.messages("Positive threw java.lang.IllegalArgumentException: negative"))
                .hasSize(1);
    }

    private record Wallet(Account account) {}

    private record Errors(Optional<IOException> latest) {}

    private record Members(Map<Circle, List<ActorRef<String>>> refs) {}

    @Test
    void aUsersSerializerWinsForASubclassThatIsReachable() throws Exception {
        Serializer<Base> ids = new Serializer<>() {
            @Override
            public void write(Kryo kryo, Output out, Base base) {
                out.writeLong(base.id);
            }

            @Override
            public Base read(Kryo kryo, Input in, Class<? extends Base> type) {
                return new Account(in.readLong(), type.getSimpleName());
            }
        };
        ActorRef<Object> far =
                echoWith(builder -> builder.messages(Wallet.class).serializer(Base.class, ids));
        assertThat(((Wallet) echo(far, new Wallet(new Account(1, "lost")))).account.owner)
                .isEqualTo("Account");
    }

    @Test
    void anElementThatWouldArriveAsAnotherClassFailsAtItsSender() throws Exception {
        ActorRef<Object> far = echoOf(Errors.class);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> far.send(new Errors(Optional.of(new IOException()))))
                .withMessageContainingAll("the component latest", "RemoteException");
    }

    @Test
    @SuppressWarnings("unchecked")
    void aRefInsideACollectionTakesOnlyWhatItIsDeclaredTo() throws Exception {
        Site a = site(builder -> builder.messages(Members.class));
        Site b = site(builder -> builder.messages(Members.class));
        Probe member = a.probe();
        Probe club = b.probe();
        ActorRef<String> typed = (ActorRef<String>) (ActorRef<?>) member.ref();
        a.refTo(b, club.ref()).send(new Members(Map.of(new Circle(1), List.of(typed))));
        ActorRef<?> far = club.next(Members.class).refs.get(new Circle(1)).get(0);

        ((ActorRef<Object>) far).send(42);
        ((ActorRef<Object>) far).send("fits");

        assertThat(member.next()).isEqualTo("fits");
    }
}
