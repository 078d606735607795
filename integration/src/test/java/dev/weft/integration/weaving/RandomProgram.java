package dev.weft.integration.weaving;

import dev.weft.integration.weaving.Scope.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A program from {@code grammar.txt}, which waits at random places and logs all it does. It follows from its seed and the JDK. */
final class RandomProgram {
    private static final Pattern HOLE = Pattern.compile("#(\\w+)|@(\\w+)(?::(\\w+))?");
    private static final Pattern ASSIGNS_FIELD = Pattern.compile("\\.(wide|total|sum) \\+?= ");
    private static final List<String> TYPES =
            List.of("int", "long", "double", "float", "boolean", "String", "Box", "ints", "Shape");
    private static final int DEPTH = 5;
    private static final int ENTRIES_PER_METHOD = 16;
    private static final String RETURN = "return #int;";

    final long seed;
    final String source;

    /** The entries of the grammar that it is made of. */
    final Set<String> used = new HashSet<>();

    private final SplittableRandom random;
    private int names;
    private int entriesLeft = 1;

    RandomProgram(long seed) {
        this.seed = seed;
        random = new SplittableRandom(seed);
        source = "package p" + seed + ";\n" + entry("program", "", Scope.EMPTY, DEPTH + 1);
    }

    String mainClass() {
        return "p" + seed + ".Main";
    }

    boolean isWovenWhole() {
        return seed % 2 == 0;
    }

    /** Whether it has a method that weaving may take to the JVM's limit. */
    boolean isLong() {
        return seed % 1000 < 2;
    }

    boolean leavesUnwoven(String className) {
        return !isWovenWhole()
                && !className.equals(mainClass())
                && new SplittableRandom(seed * 31 + className.hashCode()).nextInt(8) == 0;
    }

    private String entry(String section, String same, Scope scope, int depth) {
        List<String> entries = Grammar.SECTIONS.get(section);
        boolean ends = isSpent(depth) && (section.equals("statement") || section.equals("function"));
        String entry = ends ? entries.get(0) : anyOf(entries);
        used.add(entry);
        return expand(entry, same, scope, depth);
    }

    private String expand(String entry, String same, Scope outer, int depth) {
        Map<String, String> fresh = new HashMap<>();
        StringBuilder code = new StringBuilder();
        Scope scope = outer;
        Matcher hole = HOLE.matcher(entry);
        while (hole.find()) {
            String text = "";
            if (hole.group(2) != null) {
                text = fresh.computeIfAbsent(hole.group(2), name -> name + names++);
                scope = hole.group(3) == null ? scope : scope.with(text, hole.group(3), false);
            } else {
                switch (hole.group(1)) {
                    case "method" -> scope = beginMethod();
                    case "fields" -> scope = withFields(scope);
                    case "captured" -> scope = scope.captured();
                    case "static" -> scope = Scope.EMPTY;
                    case "returning" -> scope = scope.allowing(RETURN);
                    case "yielding" -> scope = scope.withoutJumps().allowing("yield 0 + #int;");
                    case "looping" -> scope = inLoop(scope, fresh.get("loop"));
                    case "end" -> scope = outer;
                    case "same" -> text = fill(same, scope, depth);
                    case "type" -> text = inJava(same);
                    default -> text = fill(hole.group(1), scope, depth);
                }
            }
            hole.appendReplacement(code, Matcher.quoteReplacement(text));
        }
        return hole.appendTail(code).toString();
    }

    private Scope beginMethod() {
        entriesLeft = ENTRIES_PER_METHOD;
        return Scope.EMPTY.with("a", "int", true).with("b", "long", false).allowing(RETURN);
    }

    private static Scope withFields(Scope scope) {
        return scope.with("ownInt", "int", false)
                .with("ownLong", "long", false)
                .with("ownText", "String", false)
                .with("ownBox", "Box", false);
    }

    private static Scope inLoop(Scope scope, String label) {
        return scope.allowing("break;", "continue;", "break " + label + ";", "continue " + label + ";");
    }

    private String fill(String hole, Scope scope, int depth) {
        return switch (hole) {
            case "block" -> "\n" + block(scope, depth - 1);
            case "body" -> body(scope, depth);
            case "classes" -> seed % 20 < 18 ? "" : entry(hole, "", scope, depth);
            case "guard" -> guard(scope, depth);
            case "jump" -> scope.jumps().isEmpty() ? ";" : expand(anyOf(scope.jumps()), "", scope, depth);
            default -> TYPES.contains(hole) ? "\n" + expression(hole, scope, depth - 1) : entry(hole, "", scope, depth);
        };
    }

    /** javac takes a field that a guard assigns for a local, and refuses it. */
    private String guard(Scope scope, int depth) {
        String guard = entry("guard", "", scope, depth);
        return ASSIGNS_FIELD.matcher(guard).find() ? guard(scope, depth) : guard;
    }

    /** In a long one each block is under a further condition, whose jump passes all the rest. */
    private String body(Scope scope, int depth) {
        if (!isLong()) {
            return block(scope, depth);
        }
        StringBuilder code = new StringBuilder("for (int turn = 0; turn < 2; turn++) {");
        int blocks = 15 + random.nextInt(40);
        for (int i = 0; i < blocks; i++) {
            entriesLeft = ENTRIES_PER_METHOD;
            code.append(expand("Box @b = new Box(a < 0 ? 1 : 2, 3); if (turn >= 0) {", "", scope, depth));
            code.append("try ").append(block(scope.withoutJumps(), depth));
            code.append(" catch (RuntimeException e) { Log.step(e); }\n");
        }
        return code.append("}".repeat(blocks + 1)).toString();
    }

    private String block(Scope outer, int depth) {
        StringBuilder code = new StringBuilder("{");
        Scope scope = outer;
        for (int left = isSpent(depth) ? 1 : 1 + random.nextInt(3); left > 0; left--) {
            if (random.nextInt(3) == 0) {
                String type = anyOf(TYPES);
                String name = "v" + names++;
                code.append(inJava(type) + " " + name + " = ");
                code.append(expression(type, scope, Math.min(depth, 1))).append(";\n");
                scope = scope.with(name, type, random.nextBoolean());
            }
            entriesLeft--;
            code.append(entry("statement", "", scope, depth)).append('\n');
        }
        if (!scope.variables().isEmpty()) {
            code.append("Log.step(" + anyOf(scope.variables()).name() + ");");
        }
        return code.append('}').toString();
    }

    private String expression(String type, Scope scope, int depth) {
        if (isSpent(depth) || random.nextInt(3) == 0) {
            return random.nextInt(3) == 0 ? "Wait.on(" + leaf(type, scope) + ")" : leaf(type, scope);
        }
        entriesLeft--;
        List<Variable> targets =
                scope.ofType(type).stream().filter(Variable::assignable).toList();
        if (!targets.isEmpty() && random.nextInt(8) == 0) {
            boolean compound = TYPES.indexOf(type) < TYPES.indexOf("boolean") && random.nextBoolean();
            return "(" + anyOf(targets).name() + (compound ? " += " : " = ") + expression(type, scope, depth - 1) + ")";
        }
        return entry(random.nextInt(4) == 0 ? "any" : type, type, scope, depth);
    }

    private String leaf(String type, Scope scope) {
        List<Variable> fitting = scope.ofType(type);
        return fitting.isEmpty() || random.nextInt(4) == 0
                ? entry(type + " literal", type, scope, 0)
                : anyOf(fitting).name();
    }

    private static String inJava(String type) {
        return type.equals("ints") ? "int[]" : type;
    }

    private boolean isSpent(int depth) {
        return depth <= 0 || entriesLeft <= 0;
    }

    private <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
