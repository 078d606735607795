package dev.weft.fiber.internal;

import static java.lang.invoke.MethodType.methodType;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weft.fiber.spi.WovenLambdaV1;
import java.io.Serializable;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.LambdaConversionException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.invoke.TypeDescriptor;
import java.util.Arrays;
import java.util.Collections;

/** Links a serializable method reference to a class that the weaver wrote, and gives that class its serial form. */
public final class SerialLambdas {
    private static final MethodHandle SERIALIZE = Handles.staticMethod(
            MethodHandles.lookup(), "serialize", methodType(Object.class, Form.class, Object[].class));

    /** What the JDK would have been told of the reference. */
    private record Form(
            Class<?> host,
            Class<?> contract,
            String method,
            MethodType erased,
            MethodHandleInfo target,
            MethodType exact) {}

    private SerialLambdas() {}

    /** See {@link dev.weft.fiber.spi.Bootstraps#serializableLambda} for the arguments. */
    public static CallSite link(Lookup caller, String method, MethodType type, Object[] arguments) throws Throwable {
        Object[] ofFactory = Arrays.copyOf(arguments, arguments.length - 3);
        MethodHandle original = (MethodHandle) arguments[arguments.length - 2];
        if (namesIn(caller, method, type, ofFactory) != (Integer) arguments[arguments.length - 3]) {
            return linkUnwoven(caller, method, type, ofFactory, original);
        }
        MethodHandleInfo target = caller.revealDirect(original);
        byte[] classFile = ((String) arguments[arguments.length - 1]).getBytes(ISO_8859_1);
        Form form = new Form(
                caller.lookupClass(), type.returnType(), method, (MethodType) arguments[0], target, (MethodType)
                        arguments[2]);
        MethodHandle serialize = SERIALIZE.bindTo(form).asCollector(Object[].class, type.parameterCount());
        Lookup forwarder = caller.defineHiddenClassWithClassData(
                classFile, serialize, true, ClassOption.NESTMATE, ClassOption.STRONG);
        MethodHandle factory = forwarder
                .findConstructor(forwarder.lookupClass(), type.changeReturnType(void.class))
                .asType(type);
        return new ConstantCallSite(
                type.parameterCount() == 0 ? MethodHandles.constant(type.returnType(), factory.invoke()) : factory);
    }

    /** The weaver computes the same hash, of the names that it put into the class. */
    private static int namesIn(Lookup caller, String method, MethodType type, Object[] arguments) {
        StringBuilder names = new StringBuilder(internalName(caller.lookupClass()))
                .append(method)
                .append(type.descriptorString());
        for (Object argument : arguments) {
            if (argument instanceof TypeDescriptor described) {
                names.append(described.descriptorString());
            } else if (argument instanceof MethodHandle bridge) {
                names.append(caller.revealDirect(bridge).getName());
            }
        }
        return names.toString().hashCode();
    }

    /** For code that was renamed after weaving. A wait through this reference pins. */
    private static CallSite linkUnwoven(
            Lookup caller, String method, MethodType type, Object[] arguments, MethodHandle original)
            throws LambdaConversionException {
        arguments[1] = original;
        Collections.replaceAll(Arrays.asList(arguments), WovenLambdaV1.class, Serializable.class);
        return LambdaMetafactory.altMetafactory(caller, method, type, arguments);
    }

    @SuppressWarnings("UnusedMethod") // Bound by name.
    private static Object serialize(Form form, Object[] captured) {
        return new SerializedLambda(
                form.host(),
                internalName(form.contract()),
                form.method(),
                form.erased().toMethodDescriptorString(),
                form.target().getReferenceKind(),
                internalName(form.target().getDeclaringClass()),
                form.target().getName(),
                form.target().getMethodType().toMethodDescriptorString(),
                form.exact().toMethodDescriptorString(),
                captured);
    }

    private static String internalName(Class<?> type) {
        return type.getName().replace('.', '/');
    }
}
