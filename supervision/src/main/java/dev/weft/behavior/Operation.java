package dev.weft.behavior;

import java.lang.reflect.Method;

/** A method of a proxy server's interface, with its number in the interface's stub. */
record Operation(int number, Method method, boolean isCast) {
    /** @throws IllegalArgumentException if the method is a cast that has a result */
    static Operation of(int number, Method method) {
        Operation operation = new Operation(number, method, method.isAnnotationPresent(Cast.class));
        if (operation.isCast && method.getReturnType() != void.class) {
            throw new IllegalArgumentException(
                    operation + " is marked @Cast, so its caller can get no result. Make it void, or remove the mark");
        }
        return operation;
    }

    /**
     * Whether this is a failure of the call, not of the server. An unchecked exception must be declared as an unchecked
     * type, so that {@code throws Exception} does not hide bugs; and an interrupt is always the server's own.
     */
    boolean expects(Exception thrown) {
        if (thrown instanceof RefusedException) {
            return true;
        }
        for (Class<?> declared : method.getExceptionTypes()) {
            if (declared.isInstance(thrown)
                    && RuntimeException.class.isAssignableFrom(declared) == thrown instanceof RuntimeException) {
                return !(thrown instanceof InterruptedException);
            }
        }
        return false;
    }

    @Override
    public String toString() {
        return method.getDeclaringClass().getName() + "." + method.getName();
    }
}
