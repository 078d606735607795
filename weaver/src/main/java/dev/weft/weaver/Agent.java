package dev.weft.weaver;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Constructor;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;

/** The Java agent, which weaves classes as they are loaded. */
public final class Agent {
    private Agent() {}

    /** Called by the JVM, for {@code -javaagent}. There are no options. */
    public static void premain(@Nullable String options, Instrumentation instrumentation)
            throws IOException, URISyntaxException, ReflectiveOperationException {
        Constructor<? extends ClassFileTransformer> weaver = new AgentLoader()
                .loadClass("dev.weft.weaver.LoadTimeWeaver")
                .asSubclass(ClassFileTransformer.class)
                .getDeclaredConstructor(Instrumentation.class);
        weaver.setAccessible(true);
        // The JVM runs the transformers that can retransform after all that cannot, such as JaCoCo's. So those see the
        // compiler's code whatever the order of the agents, and what they add is woven with the rest.
        instrumentation.addTransformer(weaver.newInstance(instrumentation), true);
    }
}
