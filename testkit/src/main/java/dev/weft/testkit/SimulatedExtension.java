package dev.weft.testkit;

import dev.weft.actor.ActorSystem;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.opentest4j.TestAbortedException;

/** What {@link Simulated} does. JUnit resolves the parameters once, so it gets nulls, which each run replaces. */
final class SimulatedExtension implements ParameterResolver, InvocationInterceptor {
    static Optional<Simulated> settingsOf(ExtensionContext context) {
        return context.getTestMethod().map(method -> method.getAnnotation(Simulated.class));
    }

    private static boolean isOurs(Class<?> type) {
        return type == ActorSystem.class || type == TestKit.class || type == SimulatedKit.class;
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return isOurs(parameter.getParameter().getType())
                && parameter.getDeclaringExecutable().isAnnotationPresent(Simulated.class);
    }

    @Override
    public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return null;
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
        invocation.skip();
        Simulated settings = settingsOf(context).orElseThrow();
        Simulation simulation = Simulation.defaults()
                .seeds(settings.seeds())
                .firstSeed(settings.firstSeed())
                .maxSteps(settings.maxSteps());
        call.getExecutable().setAccessible(true);
        try {
            if (settings.replay().isEmpty()) {
                simulation.run(kit -> invoke(call, kit));
            } else {
                simulation.replay(settings.replay(), kit -> invoke(call, kit));
            }
        } catch (SimulationFailure failure) {
            if (failure.getCause() instanceof TestAbortedException assumption) {
                throw assumption;
            }
            throw failure;
        }
    }

    private static void invoke(ReflectiveInvocationContext<Method> call, SimulatedKit kit) throws Throwable {
        Class<?>[] types = call.getExecutable().getParameterTypes();
        Object[] arguments = call.getArguments().toArray();
        for (int i = 0; i < types.length; i++) {
            if (isOurs(types[i])) {
                arguments[i] = types[i] == ActorSystem.class ? kit.system() : kit;
            }
        }
        try {
            call.getExecutable().invoke(call.getTarget().orElseThrow(), arguments);
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause() != null ? wrapped.getCause() : wrapped;
        }
    }
}
