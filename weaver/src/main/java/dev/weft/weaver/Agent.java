package dev.weft.weaver;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** The Java agent, which weaves classes as they are loaded. */
public final class Agent {
    private Agent() {}

    public static void premain(@Nullable String options, Instrumentation instrumentation) {
        instrumentation.addTransformer(new LoadTimeWeaver(instrumentation));
    }
}
