package dev.weft.bench.work;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One contender's two ends of {@link Work.Remote} work, on loopback. They use TLS if they are given a {@link Keys} store. */
public interface Ends {
    String HOST = "127.0.0.1";

    /** Starts the far end, and returns the port through which it is found. */
    int serve(Work.Remote work, @Nullable Path keys) throws Exception;

    Trial.Rounds connect(Work.Remote work, @Nullable Path keys, int port) throws Exception;
}
