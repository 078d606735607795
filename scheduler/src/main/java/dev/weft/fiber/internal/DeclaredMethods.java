package dev.weft.fiber.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Asks the JVM what a class declares, since other tools may have added methods after the weaver saw it. */
final class DeclaredMethods {
    private DeclaredMethods() {}

    /** @throws LinkageError if there is no telling */
    static @Nullable Declaration find(Class<?> type, String signature) {
        Method[] methods;
        try {
            methods = type.getDeclaredMethods();
        } catch (NoClassDefFoundError absent) {
            return probe(type, signature, absent);
        }
        for (Method method : methods) {
            if (signature.startsWith(method.getName()) && signature.equals(signatureOf(method))) {
                return new Declaration(type, signature, method.getModifiers());
            }
        }
        return null;
    }

    private static String signatureOf(Method method) {
        MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        return method.getName().concat(type.toMethodDescriptorString());
    }

    /** Reflection fails if any method names an absent optional class. A method handle needs only the one method's. */
    private static @Nullable Declaration probe(Class<?> type, String signature, NoClassDefFoundError absent) {
        int split = signature.lastIndexOf('(');
        try {
            DeclaredMethods.class.getModule().addReads(type.getModule());
            Lookup lookup = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
            MethodType shape = MethodType.fromMethodDescriptorString(signature.substring(split), type.getClassLoader());
            MethodHandleInfo found = lookup.revealDirect(handle(lookup, signature.substring(0, split), shape));
            return found.getDeclaringClass() == type ? new Declaration(type, signature, found.getModifiers()) : null;
        } catch (NoSuchMethodException e) {
            return null;
        } catch (IllegalAccessException | IllegalArgumentException | TypeNotPresentException e) {
            absent.addSuppressed(e);
            throw absent;
        }
    }

    private static MethodHandle handle(Lookup lookup, String name, MethodType shape)
            throws NoSuchMethodException, IllegalAccessException {
        try {
            return lookup.findVirtual(lookup.lookupClass(), name, shape);
        } catch (IllegalAccessException isStatic) {
            return lookup.findStatic(lookup.lookupClass(), name, shape);
        }
    }
}
