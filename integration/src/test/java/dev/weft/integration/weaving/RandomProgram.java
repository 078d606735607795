package dev.weft.integration.weaving;

import dev.weft.integration.weaving.Expressions.Variable;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A program that waits at random places and returns a log of all that it did. Everything follows from its seed.
 *
 * @param unwoven the classes to leave unwoven
 * @param mayPin false if it is woven whole and uses no construct that pins
 */
record RandomProgram(String folder, String source, List<String> unwoven, boolean mayPin) {
    private static final int LEVELS = 2;
    private static final List<String> CLASSES =
            List.of("Wait", "Op", "Pair", "Cell", "TextCell", "Resource", "Base", "Middle", "Leaf", "Statics");

    private static final String FIXED_PART = """
            import dev.weft.integration.weaving.Probe;
            import java.util.*;
            class Log {
                static final List<String> STEPS = new ArrayList<>();
                static final int[] CELLS = {3, 4};
                static final java.util.concurrent.locks.Lock LOCK = new java.util.concurrent.locks.ReentrantLock();
                static int calls;
                static int step(Object value) {
                    STEPS.add(value instanceof int[] cells ? Arrays.toString(cells)
                            : value instanceof Fault fault ? fault + Arrays.toString(fault.getSuppressed())
                            : value instanceof Throwable ? value.getClass().getName() : String.valueOf(value));
                    return STEPS.size();
                }
                static boolean rarely(int value) { return (step(value) + value) % 5 == 0; }
                static String brief(String text) { step(text); return text.substring(0, 1); }
            }
            class Wait {
                static int on(int value) { Log.step(value); Probe.pause(); return value; }
                static long on(long value) { Probe.pause(); Log.step(value); return value; }
                static float on(float value) { Log.step(value); return Probe.later(value); }
                static double on(double value) { Log.step(value); Probe.pause(); return value; }
                static boolean on(boolean value) { Log.step(value); Probe.pause(); return value; }
                static <T> T on(T value) { Log.step(value); return Probe.later(value); }
                static Integer boxed(Integer a, Long b) { return on(a + b.intValue()); }
                static short wide(long a, double b) { return (short) on(a + b); }
            }
            class Fault extends RuntimeException { Fault(String message) { super(message); } }
            class SubFault extends Fault { SubFault(String message) { super(message); } }
            enum Colour { RED, BLUE; static Colour of(int n) { return values()[n & 1]; } }
            interface Op {
                int apply(int a, long b);
                default int twice(int a, long b) { return apply(a, b) + swapped(a, b); }
                private int swapped(int a, long b) { return apply((int) b, a); }
            }
            record Pair(long left, String right) {
                static { Log.step("Pair"); }
                String show() { return left + Wait.on(right); }
            }
            interface Unbound { int apply(Box box, int a, long b); }
            interface Cell<T> { T pass(T value); }
            class TextCell implements Cell<String> { public String pass(String value) { return Wait.on(value); } }
            class Box {
                static { Log.step("Box"); }
                static final Box SHARED = new Box(1, 2);
                long wide;
                Box(int a, long b) { wide = a + b; Log.step(this); }
                Box(Box other) { this(1, other.wide); }
                class Lid { Lid(int n) { wide += n; } Box box() { return Wait.on(Box.this); } }
                final int plus(int a, long b) { return Wait.on(a) + (int) (wide + b); }
                private int minus(int a, long b) { return (int) (wide - Wait.on(b)) - a; }
                static Unbound pick(int n) { return (n & 1) == 0 ? Box::plus : Box::minus; }
                public String toString() { return "box " + wide; }
            }
            class Resource implements AutoCloseable {
                final int id;
                Resource(int id) { this.id = id; }
                public void close() { if (Log.rarely(Wait.on(id))) throw new Fault("close"); }
            }
            class Eager {
                static final int FIRST = make(1);
                final int value;
                Eager(int value) { this.value = Wait.on(value); }
                static synchronized int locked(int value) { return Wait.on(value); }
                static int make(int value) { return Wait.on(new Eager(locked(value)).value); }
            }
            """;

    /** Each class with random instance methods declares these itself, since only its own are read again on resuming. */
    private static final String FINAL_FIELDS = """
            final int ownInt = Log.step("own");
            final long ownLong = ownInt * 5_000_000_000L;
            final String ownText = "t" + ownInt;
            final Box ownBox = new Box(ownInt, 3);
            """;

    private static final List<Variable> PARAMETERS =
            List.of(new Variable("a", "int", true), new Variable("b", "long", false));
    private static final List<Variable> FIELDS = List.of(
            new Variable("ownInt", "int", false),
            new Variable("ownLong", "long", false),
            new Variable("ownText", "String", false),
            new Variable("ownBox", "Box", false));

    static RandomProgram of(long seed) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        boolean mayPin = seed % 2 != 0;
        String folder = "p" + seed;
        StringBuilder source = new StringBuilder("package " + folder + ";\n" + FIXED_PART);
        source.append("class Statics { static { Log.step(\"Statics\"); }\n");
        for (int level = 0; level < LEVELS; level++) {
            source.append(method("static int s" + level, "0", random, level, mayPin));
        }
        source.append(
                "}\nclass Base { static Base pick(int n) { return n % 3 == 0 ? new Base() : n % 3 == 1 ? new Middle() : new Leaf(); }\n");
        source.append(FINAL_FIELDS);
        for (int level = 0; level < LEVELS; level++) {
            source.append(method("int m" + level, "1", random, level, mayPin));
        }
        for (String subclass : List.of("Middle extends Base", "Leaf extends Middle")) {
            int level = random.nextInt(LEVELS);
            source.append("}\nclass " + subclass + " {\n")
                    .append(FINAL_FIELDS)
                    .append(method("int m" + level, "super.m" + level + "(a, b)", random, level, mayPin));
        }
        source.append("""
                }
                public class Main implements java.util.concurrent.Callable<List<String>> {
                    public List<String> call() {
                        for (int round = 0; round < 4; round++) {
                            Log.calls = 0;
                            try { Log.step(run(Wait.on(round), 7)); } catch (RuntimeException e) { Log.step(e); }
                        }
                        return Log.STEPS;
                    }
                """);
        source.append(FINAL_FIELDS);
        source.append(method("private int run", "Statics.s1(a, b) + Base.pick(a).m1(a, b)", random, LEVELS, mayPin))
                .append("}\n");
        List<String> unwoven = CLASSES.stream()
                .filter(name -> mayPin && random.nextInt(6) == 0)
                .map(name -> folder + "/" + name)
                .toList();
        return new RandomProgram(folder, source.toString(), unwoven, mayPin);
    }

    String mainClass() {
        return folder + ".Main";
    }

    private static String method(String head, String lastTerm, Random random, int level, boolean mayPin) {
        List<Variable> visible = head.startsWith("static")
                ? PARAMETERS
                : Stream.concat(PARAMETERS.stream(), FIELDS.stream()).toList();
        Expressions scope = new Expressions(random, level, visible);
        return head + "(int a, long b) {\nif (Log.calls++ > 40) return a;\n"
                + new Statements(scope, false, mayPin).block(random.nextInt(3)) + "\nreturn " + scope.of("int", 2)
                + " + " + lastTerm + ";\n}\n";
    }
}
