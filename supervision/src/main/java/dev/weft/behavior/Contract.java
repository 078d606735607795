package dev.weft.behavior;

import static java.util.Comparator.comparing;

import dev.weft.fiber.internal.StubClass;
import dev.weft.fiber.spi.Stub;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The interface of a proxy server, and the way across it: the weaver's stub if there is one, else reflection. */
final class Contract {
    private static final Set<String> OF_OBJECT =
            Set.of("equals(Ljava/lang/Object;)Z", "hashCode()I", "toString()Ljava/lang/String;");

    private static final ClassValue<Contract> CONTRACTS = new ClassValue<>() {
        @Override
        protected Contract computeValue(Class<?> type) {
            return new Contract(type);
        }
    };

    final Class<?> type;

    private final List<Operation> operations = new ArrayList<>();

    /** Several methods share an operation where two parents declare the same one. */
    private final Map<Method, Operation> byMethod = new HashMap<>();

    private final @Nullable StubClass stubs;
    private final @Nullable Stub dispatcher;

    private Contract(Class<?> type) {
        this.type = type;
        SortedMap<String, List<Method>> bySignature = new TreeMap<>();
        for (Method method : type.getMethods()) {
            String signature = StubClass.signatureOf(method);
            if (!Modifier.isStatic(method.getModifiers()) && !OF_OBJECT.contains(signature)) {
                bySignature
                        .computeIfAbsent(signature, unused -> new ArrayList<>())
                        .add(method);
            }
        }
        for (List<Method> same : bySignature.values()) {
            Operation operation = Operation.of(operations.size(), Collections.min(same, comparing(Method::toString)));
            operations.add(operation);
            same.forEach(method -> byMethod.put(method, operation));
        }
        stubs = StubClass.of(type, operations.stream().map(Operation::method).toList());
        dispatcher = stubs == null ? null : stubs.newStub((method, arguments) -> null);
    }

    static Contract of(Class<?> type) {
        if (!Objects.requireNonNull(type, "the interface must not be null").isInterface() || type.isSealed()) {
            throw new IllegalArgumentException(
                    "a proxy server needs an interface that is not sealed, and " + type.getName() + " is not one");
        }
        return CONTRACTS.get(type);
    }

    Operation operation(int number) {
        return operations.get(number);
    }

    Object newProxy(Stub.Handler handler) {
        return stubs != null
                ? stubs.newStub(handler)
                : Proxy.newProxyInstance(
                        type.getClassLoader(), new Class<?>[] {type}, new Reflector(byMethod, handler));
    }

    /** Precedes {@link #invoke}. */
    void requireAccess() {
        for (Operation operation : operations) {
            if (dispatcher == null && !operation.method().trySetAccessible()) {
                throw new IllegalArgumentException("a proxy server cannot call " + operation + ". Mark "
                        + type.getName() + " @Suspendable and weave it, or open the package "
                        + operation.method().getDeclaringClass().getPackageName() + " to dev.weft.supervision");
            }
        }
    }

    @Nullable
    Object invoke(Object target, Operation operation, @Nullable Object[] arguments) throws Exception {
        if (dispatcher != null) {
            return dispatcher.weft$dispatch(target, operation.number(), arguments);
        }
        try {
            return operation.method().invoke(target, arguments);
        } catch (InvocationTargetException wrapper) {
            if (wrapper.getCause() instanceof Error error) {
                throw error;
            }
            throw wrapper.getCause() instanceof Exception thrown ? thrown : wrapper;
        }
    }
}
