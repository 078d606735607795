package dev.weft.weaver;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The callees that one code source makes wait. */
final class Callees {
    private final Set<Callee> all;
    private final Multimap<String, Callee> bySignature = new Multimap<>();

    Callees(Collection<Callee> callees) {
        all = new HashSet<>(callees);
        for (Callee callee : callees) {
            bySignature.add(callee.signature(), callee);
        }
    }

    Set<Callee> all() {
        return all;
    }

    List<Callee> withSignature(String signature) {
        return bySignature.get(signature);
    }
}
