package dev.weft.integration.weaving;

import dev.weft.integration.weaving.Expressions.Variable;
import java.util.List;

/**
 * Writes random statements for a method that returns an int. Each can complete normally, so none is unreachable.
 *
 * @param mayPin whether to use the constructs that pin
 */
record Statements(Expressions scope, boolean inLoop, boolean mayPin) {
    String block(int depth) {
        StringBuilder code = new StringBuilder("{\n");
        Statements inner = this;
        for (int left = 1 + scope.random().nextInt(3); left > 0; left--) {
            if (scope.random().nextBoolean()) {
                Variable variable = new Variable(
                        scope.fresh(),
                        scope.anyOf(Expressions.TYPES),
                        scope.random().nextBoolean());
                code.append(variable.type() + " " + variable.name() + " = " + inner.value(variable.type()) + ";\n");
                inner = inner.with(variable);
            }
            code.append(depth == 0 ? inner.simple() : inner.compound(depth - 1)).append('\n');
        }
        return code.append("Log.step(" + scope.anyOf(inner.scope.visible()).name() + ");\n}")
                .toString();
    }

    private String simple() {
        return scope.oneOf(
                () -> "Log.step(" + value(scope.anyOf(Expressions.TYPES)) + ");",
                () -> "Log.step(" + value("int") + ");",
                () -> "if (Log.rarely(" + value("int") + ")) throw new " + scope.anyOf(List.of("Fault", "SubFault"))
                        + "(" + value("String") + ");",
                () -> "if (Log.rarely(" + value("int") + ")) return " + value("int") + ";",
                () -> "if (" + value("boolean") + ") "
                        + (inLoop ? scope.anyOf(List.of("break;", "continue;")) : "Log.step(0);"),
                this::tryInsideNew);
    }

    /** For this javac moves the uninitialised object into locals. Some versions crash if a long is pending too. */
    private String tryInsideNew() {
        return "Log.step(new Box(" + value("int") + ", switch (Log.step(0)) { default -> { try { yield Wait.on(1L + "
                + "Log.step(Wait.on(2)) / (Log.step(0) & 1)); } catch (RuntimeException " + scope.fresh()
                + ") { yield Wait.on(5L); } } }));";
    }

    private String compound(int depth) {
        if (mayPin && scope.random().nextInt(6) == 0) {
            return pinning(depth);
        }
        return scope.oneOf(
                this::simple,
                () -> "if (" + value("boolean") + ") " + block(depth) + " else " + block(depth),
                () -> loop(depth),
                () -> "switch (" + value("String") + ") { case \"a\": " + block(depth) + " case \"b\": " + block(depth)
                        + " break; default: }",
                () -> "switch (Colour.of(" + value("int") + ")) { case RED -> " + block(depth) + " default -> {} }",
                () -> attempt(depth),
                () -> attempt(depth));
    }

    private String loop(int depth) {
        Variable counter = new Variable(scope.fresh(), "int", false);
        String name = counter.name();
        String index = scope.fresh();
        String body = new Statements(scope.with(counter), true, mayPin).block(depth);
        return scope.random().nextBoolean()
                ? "for (int " + name + " : " + value("int[]") + ") " + body
                : "for (int %1$s = 0; %1$s < Wait.on(2); %1$s++) { int %2$s = %1$s; %3$s }"
                        .formatted(index, name, body);
    }

    private String attempt(int depth) {
        String resources = scope.random().nextInt(3) == 0
                ? "(Resource " + scope.fresh() + " = new Resource(" + value("int") + ")) "
                : "";
        String code = "try " + resources + block(depth);
        int clauses = 1 + scope.random().nextInt(7);
        if ((clauses & 1) != 0) {
            code += handler("SubFault | ArithmeticException", depth);
        }
        if ((clauses & 2) != 0) {
            code += handler("RuntimeException", depth);
        }
        return (clauses & 4) != 0 ? code + " finally " + block(0) : code;
    }

    private String handler(String types, int depth) {
        String name = scope.fresh();
        return " catch (" + types + " " + name + ") { " + block(depth) + " Log.step(" + name + "); }";
    }

    private String pinning(int depth) {
        return scope.oneOf(
                () -> "synchronized (Log.CELLS) " + block(depth),
                () -> "Log.LOCK.lock(); try " + block(depth) + " finally { Log.LOCK.unlock(); }",
                () -> "java.util.List.of(1, 2).forEach(" + scope.fresh() + " -> Log.step("
                        + scope.captured().of("int", 2) + "));",
                () -> "Log.step(Eager.make(" + value("int") + "));");
    }

    private Statements with(Variable variable) {
        return new Statements(scope.with(variable), inLoop, mayPin);
    }

    private String value(String type) {
        return scope.of(type, 1 + scope.random().nextInt(3));
    }
}
