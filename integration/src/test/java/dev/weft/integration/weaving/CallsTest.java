package dev.weft.integration.weaving;

import static dev.weft.integration.weaving.Probe.later;
import static dev.weft.integration.weaving.Probe.suspending;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;

/** Every kind of call between woven methods suspends, with no marks. */
class CallsTest {
    interface Source<T> {
        T next();

        default String twice() {
            return next() + quoted();
        }

        private String quoted() {
            return "'" + next() + "'";
        }

        @SuppressWarnings("UnnecessaryMethodReference") // It needs a bridge inside an interface.
        static Source<String> of(Text text) {
            return text::next;
        }
    }

    abstract static class Parent {
        abstract String own();

        String inherited() {
            return later("parent");
        }
    }

    static class Text extends Parent implements Source<String> {
        @Override
        public String next() {
            return later("text");
        }

        @Override
        String own() {
            return super.inherited() + Source.super.twice();
        }
    }

    static class Loud extends Text {
        @Override
        public String next() {
            return super.next() + "!";
        }
    }

    @Test
    void interfacesParentsDefaultsBridgesAndSuperCalls() throws Exception {
        Parent parent = new Loud();
        Source<?> source = new Text();

        assertThat(suspending(() -> parent.own() + " " + source.twice() + " "
                        + Source.of(new Loud()).next()))
                .isEqualTo("parenttext!'text!' text'text' text!");
    }

    @Test
    void oneSiteServesManyReceivers() throws Exception {
        List<Source<?>> sources = List.of(new Text(), () -> "idle", new Loud(), () -> later(1), () -> later(2));

        assertThat(suspending(() -> {
                    StringBuilder all = new StringBuilder();
                    for (int round = 0; round < 2; round++) {
                        for (Source<?> source : sources) {
                            all.append(source.next());
                        }
                    }
                    return all.toString();
                }))
                .isEqualTo("textidletext!12".repeat(2));
    }

    private static long widened(long value) {
        return later(value);
    }

    private static Integer boxed(int value) {
        return later(value);
    }

    private static int counted(String... words) {
        return later(words.length);
    }

    @Test
    @SuppressWarnings("UnnecessaryLambda") // The references are the subject.
    void methodReferencesThatConvertArgumentsOrResults() throws Exception {
        Function<Integer, Long> unboxesArgument = CallsTest::widened;
        ToIntFunction<Integer> unboxesBoth = CallsTest::boxed;
        IntToDoubleFunction widens = CallsTest::widened;
        ToLongFunction<Character> unboxesAndWidens = CallsTest::widened;
        IntFunction<Object> boxesArgument = Probe::later;
        ToLongFunction<Source<Integer>> unbound = Source::next;
        Consumer<Long> dropsResult = CallsTest::widened;
        BiFunction<String, String, Integer> varargs = CallsTest::counted;
        Supplier<String> bound = new Loud()::next;

        assertThat(suspending(() -> {
                    dropsResult.accept(0L);
                    return List.<Object>of(
                            unboxesArgument.apply(1),
                            unboxesBoth.applyAsInt(2),
                            widens.applyAsDouble(3),
                            unboxesAndWidens.applyAsLong('a'),
                            boxesArgument.apply(5),
                            unbound.applyAsLong(() -> later(6)),
                            varargs.apply("a", "b"),
                            bound.get());
                }))
                .containsExactly(1L, 2, 3.0, 97L, 5, 6L, 2, "text!");
    }

    private String hidden() {
        return later("private");
    }

    final String fixed(String suffix) {
        return later("final") + suffix;
    }

    @Test
    void unboundReferencesToTheClassesOwnMethods() throws Exception {
        Function<CallsTest, String> toPrivate = CallsTest::hidden;
        BiFunction<CallsTest, String, String> toFinal = CallsTest::fixed;

        assertThat(suspending(() -> toPrivate.apply(this) + " " + toFinal.apply(this, "!")))
                .isEqualTo("private final!");
    }

    interface Tagged {}

    @Test
    void aSerializableLambdaSuspendsAfterARoundTrip() throws Exception {
        int captured = new ArrayList<>().size() + 41;
        IntSupplier copy = roundTrip((IntSupplier & Tagged & Serializable) () -> later(captured) + 1);

        assertThat(copy).isInstanceOf(Tagged.class);
        assertThat(suspending(copy::getAsInt)).isEqualTo(42);
    }

    @Test
    void aSerializableReferenceSuspendsAfterARoundTrip() throws Exception {
        Supplier<String> copy = roundTrip((Supplier<String> & Serializable) Library::fetch);

        assertThat(suspending(copy::get)).isEqualTo("fetched");
    }

    static final class Library {
        private Library() {}

        static String fetch() {
            return later("fetched");
        }
    }

    @SuppressWarnings({"unchecked", "BanSerializableRead"}) // It reads back what it has just written.
    private static <T> T roundTrip(T value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }
}
