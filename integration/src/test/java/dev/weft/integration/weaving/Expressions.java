package dev.weft.integration.weaving;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/**
 * Writes random expressions, in the vocabulary of {@link RandomProgram}'s fixed part.
 *
 * @param level the methods that they call are of a lower one, so programs end
 * @param visible the variables in scope
 */
record Expressions(Random random, int level, List<Variable> visible) {
    static final List<String> TYPES = List.of("int", "long", "double", "float", "boolean", "String", "Box", "int[]");

    record Variable(String name, String type, boolean assignable) {}

    Expressions with(Variable variable) {
        List<Variable> more = new ArrayList<>(visible);
        more.add(variable);
        return new Expressions(random, level, more);
    }

    /** The scope inside a lambda or a local class. */
    Expressions captured() {
        return new Expressions(
                random,
                level,
                visible.stream().filter(variable -> !variable.assignable()).toList());
    }

    <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    final String oneOf(Supplier<String>... choices) {
        return anyOf(List.of(choices)).get();
    }

    String fresh() {
        return "v" + Long.toUnsignedString(random.nextLong() >>> 16, Character.MAX_RADIX);
    }

    String of(String type, int depth) {
        if (depth == 0) {
            return leaf(type);
        }
        int less = depth - 1;
        return switch (random.nextInt(10)) {
            case 0 -> leaf(type);
            case 1, 2 -> "Wait.on(" + of(type, less) + ")";
            case 3 -> "(" + of("boolean", less) + " ? " + of(type, less) + " : " + of(type, less) + ")";
            case 4 -> assignment(type, less);
            default -> particular(type, less);
        };
    }

    private String leaf(String type) {
        List<Variable> fitting = visible.stream()
                .filter(variable -> variable.type().equals(type))
                .toList();
        if (!fitting.isEmpty() && random.nextInt(4) > 0) {
            return anyOf(fitting).name();
        }
        return switch (type) {
            case "int" -> Integer.toString(anyOf(List.of(0, 1, 2, 7, 300, 70_000)));
            case "long" -> random.nextLong(1L << 40) + "L";
            case "double" -> random.nextInt(9) + ".5";
            case "float" -> random.nextInt(3) + "f";
            case "boolean" -> Boolean.toString(random.nextBoolean());
            case "String" -> anyOf(List.of("\"a\"", "\"b\"", "\"\"", "\"c\""));
            case "Box" -> random.nextInt(8) == 0 ? "((Box) null)" : "Box.SHARED";
            default -> "Log.CELLS";
        };
    }

    private String assignment(String type, int depth) {
        List<Variable> targets = visible.stream()
                .filter(variable -> variable.assignable() && variable.type().equals(type))
                .toList();
        String operator =
                List.of("int", "long", "double", "float").contains(type) && random.nextBoolean() ? " += " : " = ";
        return targets.isEmpty()
                ? particular(type, depth)
                : "(" + anyOf(targets).name() + operator + of(type, depth) + ")";
    }

    private String particular(String type, int depth) {
        return switch (type) {
            case "int" -> integer(depth);
            case "boolean" ->
                oneOf(
                        () -> "(" + of("int", depth) + " < " + of("long", depth) + ")",
                        () -> "(" + of("boolean", depth) + anyOf(List.of(" && ", " || ", " ^ ")) + of("boolean", depth)
                                + ")",
                        () -> {
                            Variable bound = new Variable(fresh(), "Box", false);
                            return "((Object) " + of("Box", depth) + " instanceof Box " + bound.name() + " && "
                                    + with(bound).of("boolean", depth) + ")";
                        });
            case "String" ->
                oneOf(
                        () -> "Log.brief(" + of("String", depth) + " + " + of("double", depth) + " + "
                                + of("Box", depth) + ")",
                        () -> "Log.brief(new Pair(" + of("long", depth) + ", " + of("String", depth) + ").show())",
                        () -> "Log.brief(String.format(\"%s%s\", " + of("Box", depth) + ", " + of("float", depth)
                                + "))",
                        () -> "((Cell<String>) new TextCell()).pass(" + of("String", depth) + ")");
            case "Box" ->
                oneOf(
                        () -> "new Box(" + of("int", depth) + ", " + of("long", depth) + ")",
                        () -> "new Box(" + of("Box", depth) + ")",
                        () -> of("Box", depth) + ".new Lid(" + of("int", depth) + ").box()");
            case "int[]" -> "new int[] {" + of("int", depth) + ", " + of("int", depth) + "}";
            default ->
                oneOf(
                        () -> "(" + of(type, depth) + anyOf(List.of(" + ", " - ", " * ")) + of(type, depth) + ")",
                        () -> "((" + type + ") " + of(anyOf(List.of("int", "long", "double", "float")), depth) + ")",
                        () -> "((" + type + ") (" + of("Box", depth) + ".wide += " + of("long", depth) + "))");
        };
    }

    private String integer(int depth) {
        return oneOf(
                () -> "(" + of("int", depth) + anyOf(List.of(" + ", " * ", " ^ ", " % ")) + of("int", depth) + ")",
                () -> "(" + of("int[]", depth) + "[" + of("int", depth) + " & 1] += " + of("int", depth) + ")",
                () -> "Log.step(" + of(anyOf(List.of("int", "long", "String", "Box")), depth) + ")",
                () -> "(switch (" + of("int", depth) + " & 3) { case 0 -> " + of("int", depth)
                        + "; case 1 -> { yield 0 + " + of("int", depth) + "; } default -> 9; })",
                () -> function(depth) + anyOf(List.of(".apply", ".twice")) + arguments(depth),
                () -> leaf("Box") + ".plus" + arguments(depth),
                () -> anyOf(List.of("Box.pick(0)", "Box.pick(1)", "((Unbound) Box::plus)")) + ".apply("
                        + of("Box", depth) + ", " + of("int", depth) + ", " + of("long", depth) + ")",
                () -> call(depth),
                () -> call(depth));
    }

    private String call(int depth) {
        if (level == 0) {
            return "Wait.on(" + of("int", depth) + ")";
        }
        return oneOf(() -> "Statics.s", () -> "Base.pick(" + of("int", depth) + ").m")
                + random.nextInt(level)
                + arguments(depth);
    }

    private String function(int depth) {
        Variable a = new Variable(fresh(), "int", false);
        Variable b = new Variable(fresh(), "long", false);
        Supplier<String> body = () -> captured().with(a).with(b).of("int", depth);
        return oneOf(
                () -> "((Op) (" + a.name() + ", " + b.name() + ") -> " + body.get() + ")",
                () -> "new Op() { public int apply(int " + a.name() + ", long " + b.name() + ") { return " + body.get()
                        + "; } }",
                () -> "((Op) Wait::boxed)",
                () -> level == 0 ? "((Op) Wait::wide)" : "((Op) Statics::s" + random.nextInt(level) + ")",
                () -> level == 0
                        ? "((Op) Wait::wide)"
                        : "((Op) Base.pick(" + of("int", depth) + ")::m" + random.nextInt(level) + ")");
    }

    String arguments(int depth) {
        return "(" + of("int", depth) + ", " + of("long", depth) + ")";
    }
}
