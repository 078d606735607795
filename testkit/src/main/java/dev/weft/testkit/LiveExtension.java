package dev.weft.testkit;

import dev.weft.actor.ActorSystem;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What {@link WeftTest} does. It leaves a simulated test alone. */
final class LiveExtension
        implements BeforeEachCallback, ParameterResolver, TestExecutionExceptionHandler, AfterEachCallback {
    private static final Namespace NAMESPACE = Namespace.create(LiveExtension.class);

    @Override
    public void beforeEach(ExtensionContext context) {
        if (SimulatedExtension.settingsOf(context).isEmpty()) {
            LiveKit kit = LiveKit.create(context.getRequiredTestMethod().getName());
            if (context.getExecutionMode() == ExecutionMode.CONCURRENT) {
                kit.allowThreads(".*"); // they may be those of another test
            }
            context.getStore(NAMESPACE).put(LiveKit.class, kit);
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return (type == ActorSystem.class || type == TestKit.class || type == LiveKit.class)
                && context.getStore(NAMESPACE).get(LiveKit.class) != null;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        LiveKit kit = Objects.requireNonNull(context.getStore(NAMESPACE).get(LiveKit.class, LiveKit.class));
        return parameter.getParameter().getType() == ActorSystem.class ? kit.system() : kit;
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable thrown) throws Throwable {
        LiveKit kit = context.getStore(NAMESPACE).get(LiveKit.class, LiveKit.class);
        if (kit != null && thrown instanceof TimeoutException) {
            throw new TimeoutException(thrown.getMessage() + "\n  " + kit.state()).initCause(thrown);
        }
        throw thrown;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        LiveKit kit = context.getStore(NAMESPACE).remove(LiveKit.class, LiveKit.class);
        if (kit != null) {
            kit.close();
        }
    }
}
