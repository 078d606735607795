package dev.weft.fiber.internal;

import static java.lang.invoke.MethodType.methodType;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weft.fiber.spi.Stub;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The class of an interface's {@link Stub}, which is defined when it is first wanted. */
public final class StubClass {
    private static final ClassValue<StubClass> OFFERS = new ClassValue<>() {
        @Override
        protected StubClass computeValue(Class<?> type) {
            return new StubClass();
        }
    };

    /** Set by the interface's initialiser, and cleared by its one use. */
    private @Nullable Lookup offered;

    private @Nullable MethodHandle constructor;

    private StubClass() {}

    public static void offer(Lookup ofInterface) {
        if (ofInterface.hasFullPrivilegeAccess()) {
            OFFERS.get(ofInterface.lookupClass()).offered = ofInterface;
        }
    }

    /**
     * Gives null if the interface has no stub of this version, or one that does not fit any more: it has been renamed
     * since, or an interface that it extends has changed.
     *
     * @param methods those that the stub must forward, in order
     */
    public static @Nullable StubClass of(Class<?> contract, List<Method> methods) {
        if (!Weaving.hasSeen(contract)) {
            return null;
        }
        try {
            Class.forName(contract.getName(), true, contract.getClassLoader());
        } catch (ClassNotFoundException hidden) {
            return null;
        }
        StubClass stubs = OFFERS.get(contract);
        return stubs.define(methods) ? stubs : null;
    }

    /** A method's name followed by its descriptor. */
    public static String signatureOf(Method method) {
        return method.getName()
                + methodType(method.getReturnType(), method.getParameterTypes()).toMethodDescriptorString();
    }

    private synchronized boolean define(List<Method> methods) {
        Lookup lookup = offered;
        offered = null;
        if (lookup != null) {
            try {
                constructor = constructorOf(lookup, methods);
            } catch (ReflectiveOperationException | LinkageError | IllegalArgumentException doesNotFit) {
                return false;
            } catch (Throwable thrown) {
                throw new IllegalStateException("cannot define the stub of " + lookup.lookupClass(), thrown);
            }
        }
        return constructor != null;
    }

    private static @Nullable MethodHandle constructorOf(Lookup lookup, List<Method> methods) throws Throwable {
        for (Method method : methods) { // the stub casts to these types
            lookup.accessClass(method.getReturnType());
            for (Class<?> parameter : method.getParameterTypes()) {
                lookup.accessClass(parameter);
            }
        }
        String classFile = (String) lookup.findStatic(lookup.lookupClass(), "weft$stub", methodType(String.class))
                .invokeExact();
        Class<?> stub = lookup.defineClass(classFile.getBytes(ISO_8859_1));
        List<String> forwarded = Arrays.stream(stub.getDeclaredMethods())
                .filter(method -> !method.isSynthetic())
                .map(StubClass::signatureOf)
                .sorted()
                .toList();
        boolean fits = lookup.lookupClass().isAssignableFrom(stub)
                && forwarded.equals(methods.stream().map(StubClass::signatureOf).toList());
        return fits ? lookup.findConstructor(stub, methodType(void.class, Stub.Handler.class)) : null;
    }

    public Stub newStub(Stub.Handler handler) {
        try {
            return (Stub) Objects.requireNonNull(constructor).invoke(handler);
        } catch (RuntimeException | Error thrown) {
            throw thrown;
        } catch (Throwable impossible) {
            throw new LinkageError("the constructor of a stub only stores its handler", impossible);
        }
    }
}
