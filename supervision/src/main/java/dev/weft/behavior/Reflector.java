package dev.weft.behavior;

import dev.weft.fiber.spi.Stub;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a JDK proxy do what a {@link Stub} does. */
record Reflector(Map<Method, Operation> operations, Stub.Handler handler) implements InvocationHandler {
    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given) throws Throwable {
        @Nullable Object[] arguments = given == null ? new Object[0] : given;
        if (method.getDeclaringClass() != Object.class) {
            return handler.call(Objects.requireNonNull(operations.get(method)).number(), arguments);
        }
        return switch (method.getName()) {
            case "equals" -> hasSameHandler(arguments[0]);
            case "hashCode" -> handler.hashCode();
            default -> handler.toString();
        };
    }

    private boolean hasSameHandler(@Nullable Object other) {
        return other != null
                && Proxy.isProxyClass(other.getClass())
                && Proxy.getInvocationHandler(other) instanceof Reflector that
                && handler.equals(that.handler);
    }
}
