package words;

import dev.weft.integration.weaving.Probe;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** What the random programs have in common. Each program loads it afresh. */
public class Words {
    public static class Log {
        public static final List<String> STEPS = new ArrayList<>();
        /** For each wait, the constructs that pin which it stood under. */
        public static final List<List<String>> WAITS = new ArrayList<>();
        public static final int[] CELLS = {3, 4};
        public static final Lock LOCK = new ReentrantLock();
        public static int calls;
        public static double total;
        private static final List<String> UNDER = new ArrayList<>();

        public static int step(Object value) {
            STEPS.add(value instanceof int[] cells ? Arrays.toString(cells)
                    : value instanceof Throwable thrown ? describe(thrown) : String.valueOf(value));
            return STEPS.size();
        }

        /** Leaves out the frames that weaving adds, and the JVM's own wording. */
        private static String describe(Throwable thrown) {
            StringBuilder text = new StringBuilder(thrown instanceof Fault ? thrown.toString() : thrown.getClass().getName());
            for (StackTraceElement frame : thrown.getStackTrace()) {
                if (frame.getMethodName().equals("call")) break;
                boolean own = "Main.java".equals(frame.getFileName()) || "Words.java".equals(frame.getFileName());
                if (own && !frame.getMethodName().startsWith("weft$")) {
                    text.append(' ').append(frame.getMethodName()).append(':').append(frame.getLineNumber());
                }
            }
            for (Throwable suppressed : thrown.getSuppressed()) text.append(" suppressed ").append(describe(suppressed));
            return text.toString();
        }

        public static boolean rarely(int value) { return (step(value) + value) % 7 == 0; }
        public static String brief(String text) { step(text); return text.isEmpty() ? "c" : text.substring(0, 1); }
        public static int steps(Object... values) { for (Object value : values) step(value); return values.length; }

        /** Opens a construct that pins, named by a word of the remedy that its report should give. */
        public static void enter(String construct) { UNDER.add(construct); }
        public static void leave() { UNDER.remove(UNDER.size() - 1); }
        static void noteWait() { WAITS.add(List.copyOf(UNDER)); }
    }

    public static class Wait {
        public static int on(int value) { Log.step(value); pause(); return value; }
        public static long on(long value) { pause(); Log.step(value); return value; }
        public static float on(float value) { Log.step(value); pause(); return value; }
        public static double on(double value) { Log.step(value); pause(); return value; }
        public static boolean on(boolean value) { Log.step(value); pause(); return value; }
        public static <T> T on(T value) { Log.step(value); pause(); return value; }
        public static Integer boxed(Integer a, Long b) { return on(a + b.intValue()); }
        public static short wide(long a, double b) { return (short) on(a + b); }
        public static int many(long... values) { return on(values.length) + (int) values[0]; }
        public static int mixed(byte b, double d, char c, Object o, long l, short s, float f, boolean z) {
            pause();
            return Log.steps(b, d, (int) c, o, l, s, f, z);
        }
        public static long descend(int frames, long sum) { return frames == 0 ? on(sum) : frames + descend(frames - 1, sum + 1); }
        private static void pause() { Log.noteWait(); Probe.pause(); }
    }

    public static class Fault extends RuntimeException { public Fault(String message) { super(message); } }
    public static class SubFault extends Fault { public SubFault(String message) { super(message); } }

    public enum Colour {
        RED { public int weigh(int n) { return Wait.on(n) + super.weigh(n); } }, GREEN, BLUE;
        public static Colour of(int n) { return values()[Math.floorMod(n, 3)]; }
        public int weigh(int n) { return ordinal() + Wait.on(n); }
    }

    public interface Op {
        int apply(int a, long b);
        default int twice(int a, long b) { return apply(a, b) + swapped(a, b); }
        private int swapped(int a, long b) { return apply((int) b, a); }
        static int run(Op op, int a, long b) { return op.apply(a, b); }
    }
    public interface SerialOp extends Op, Serializable {}
    public interface Tag {}
    public interface Unbound { int apply(Box box, int a, long b); }
    public interface Maker { Box make(int a, long b); }
    public interface Greeter { default int greet(int a, long b) { return Wait.on(a) - (int) b; } }
    public interface Cell<T> { T pass(T value); }
    public interface Text { String pass(String value); }
    public interface TextCell extends Cell<String>, Text {}
    public static class Plain { public String pass(String value) { return Wait.on(value); } public Object self() { return this; } }
    public static class Heir extends Plain implements Cell<String> { public Box self() { return Wait.on(Box.SHARED); } }
    public record Holder<T>(T value) { public <R> R map(java.util.function.Function<? super T, R> f) { return f.apply(value); } }

    public sealed interface Shape {}
    public record Dot(int x) implements Shape { public int x() { return Wait.on(x); } }
    public record Pair(long left, String right) implements Shape {
        static { Log.step("Pair"); }
        public String show() { return left + Wait.on(right); }
    }
    public record Both(Shape first, double gap, Shape second) implements Shape {
        public Shape second() { if (Log.rarely(Wait.on(1))) throw new Fault("accessor"); return second; }
        public String toString() { return "both"; }
    }

    public static class Box {
        static { Log.step("Box"); }
        public static final Box SHARED = new Box(1, 2);
        public long wide;
        public Box(int a, long b) { wide = a + b; Log.step(this); }
        public Box(Box other) { this(1, other.wide); }
        public class Lid { public Lid(int n) { wide += n; } public Box box() { return Wait.on(Box.this); } }
        public final int plus(int a, long b) { return Wait.on(a) + (int) (wide + b); }
        protected int shielded(int a, long b) { return Wait.on(a) ^ (int) b; }
        private int minus(int a, long b) { return (int) (wide - Wait.on(b)) - a; }
        public static Unbound pick(int n) { return (n & 1) == 0 ? Box::plus : Box::minus; }
        public static Box orNull(int n) { return Log.rarely(n) ? null : SHARED; }
        public String toString() { return "box " + wide; }
    }

    public static class Statics {
        static { Log.step("Statics"); }
        public static int s0(int a, long b) { return Wait.on(a) + (int) b; }
        public static int s1(int a, long b) { return a - (int) Wait.on(b); }
    }
    public static class Base implements Greeter {
        public static Base pick(int n) { return n % 2 == 0 ? new Base() : new Middle(); }
        public int m0(int a, long b) { return a + m1(a, b); }
        public int m1(int a, long b) { return a; }
    }
    public static class Middle extends Base implements Op {
        public int apply(int a, long b) { return m0(a, b); }
        public int m1(int a, long b) { return super.m1(a, b) + Wait.on(a); }
    }
    public static class Eager { public Eager(int a) { Wait.on(a); } }

    public record Resource(int id) implements AutoCloseable {
        public static Resource orNull(int id) { return (id & 1) == 0 ? null : new Resource(id); }
        public void close() { if (Log.rarely(Wait.on(id))) throw new Fault("close"); }
    }

    public record Twice(int value) implements Iterable<Integer> {
        public Iterator<Integer> iterator() {
            return new Iterator<>() {
                int given;
                public boolean hasNext() { return Wait.on(given < 2); }
                public Integer next() { return value + Wait.on(given++); }
            };
        }
    }

    public static class Lazy {
        static { Log.enter("initialiser"); make(1); Log.leave(); }
        public static int make(int value) { return Wait.on(value); }
    }

    /** Calls a function under each thing that pins. */
    public static class Pinning {
        public static synchronized int locked(Op op) { return op.apply(1, 2); }

        public static int reflected(Op op) {
            try {
                return (Integer) Op.class.getMethod("apply", int.class, long.class).invoke(op, 1, 2L);
            } catch (InvocationTargetException e) {
                throw new Fault("reflected");
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }

        public static int handled(Op op) {
            try {
                MethodType type = MethodType.methodType(int.class, int.class, long.class);
                return (int) MethodHandles.lookup().findVirtual(Op.class, "apply", type).invokeExact(op, 1, 2L);
            } catch (RuntimeException | Error e) {
                throw e;
            } catch (Throwable e) {
                throw new AssertionError(e);
            }
        }

        public static Op proxied(Op op) {
            return (Op) Proxy.newProxyInstance(Op.class.getClassLoader(), new Class<?>[] {Op.class},
                    (self, method, arguments) -> Log.step("before") + op.apply(1, 2) + Log.step("after"));
        }
    }
}
