package dev.weft.integration.weaving;

import java.util.List;
import java.util.stream.Stream;

/** What a place in a random program can read and assign, and the statements by which it can be left. */
record Scope(List<Variable> variables, List<String> jumps) {
    static final Scope EMPTY = new Scope(List.of(), List.of());

    record Variable(String name, String type, boolean assignable) {}

    Scope with(String name, String type, boolean assignable) {
        return new Scope(
                Stream.concat(variables.stream(), Stream.of(new Variable(name, type, assignable)))
                        .toList(),
                jumps);
    }

    Scope allowing(String... more) {
        return new Scope(
                variables, Stream.concat(jumps.stream(), Stream.of(more)).toList());
    }

    Scope withoutJumps() {
        return new Scope(variables, List.of());
    }

    /** The scope inside a lambda, a local class or a guard. */
    Scope captured() {
        return new Scope(
                variables.stream().filter(variable -> !variable.assignable()).toList(), List.of());
    }

    List<Variable> ofType(String type) {
        return variables.stream()
                .filter(variable -> variable.type().equals(type))
                .toList();
    }
}
