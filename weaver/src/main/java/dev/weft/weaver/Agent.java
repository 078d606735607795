package dev.weft.weaver;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** The Java agent, which weaves classes as they are loaded. */
public final class Agent {
    private Agent() {}

    public static void premain(@Nullable String options, Instrumentation instrumentation) {
        // The JVM runs the transformers that can retransform after all that cannot, such as JaCoCo's. So those see the
        // compiler's code whatever the order of the agents, and what they add is woven with the rest.
        instrumentation.addTransformer(new LoadTimeWeaver(instrumentation), true);
    }
}
