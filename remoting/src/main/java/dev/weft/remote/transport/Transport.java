package dev.weft.remote.transport;

import dev.weft.actor.ActorSystem;
import dev.weft.fiber.Suspendable;
import dev.weft.remote.NodeAddress;
import java.io.IOException;
import java.util.concurrent.Executor;

/**
 * A network, as the protocol sees it: streams of bytes, and one strand, the <em>loop</em>, that runs every callback and
 * every task. Tasks run in the order in which they were given, and are dropped once the loop has ended.
 */
public interface Transport extends Executor {
    /** What a simulation has in place of TCP. */
    interface Factory {
        /** A transport that peers reach under the host and the port. Port 0 means any that is free. */
        Transport create(ActorSystem system, String host, int port);
    }

    /** What uses a transport. */
    interface Owner {
        /** A peer has connected, and the result is about to be opened. */
        Wire.Listener onAccepted();

        /** The loop's last call, whatever ended it. Every wire is closed after it. */
        void onEnd();
    }

    /** Binds, and gives the port. Peers wait until the {@link #start}. */
    int bind() throws IOException;

    /** If this throws, the port is free again. */
    void start(Owner owner);

    /** For the loop. The listener is opened, or is closed with the cause. */
    void dial(NodeAddress address, Wire.Listener listener);

    /** For the loop. */
    void stopListening();

    boolean isCalledOnLoop();

    /** Ends the loop after its present step. */
    void end();

    /** Not for the loop. */
    @Suspendable
    void awaitEnd() throws InterruptedException;
}
