package dev.weft.io;

import dev.weft.actor.internal.IoHost;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.Channel;

/** Makes a socket around a new channel, and leaks no descriptor if a step fails. */
final class Opening {
    interface Opener<C extends Channel> {
        C open() throws IOException;
    }

    interface Maker<C extends Channel, S extends Endpoint> {
        S make(C channel) throws IOException;
    }

    private Opening() {}

    /** Resolves the address, and waits until closed sockets have let go: a restarted actor wants its predecessor's port. */
    static InetSocketAddress prepareToBind(IoHost system, InetSocketAddress address)
            throws IOException, InterruptedException {
        InetSocketAddress resolved = Io.resolve(address);
        system.dispatchers().awaitClosedSockets();
        return resolved;
    }

    /** @param action begins the error, as in "Listening on 127.0.0.1:80" */
    static <C extends Channel, S extends Endpoint> S open(String action, Opener<C> opener, Maker<C, S> maker)
            throws IOException {
        try {
            return around(opener.open(), maker);
        } catch (IOException e) {
            throw Failures.of(action, e);
        }
    }

    static <C extends Channel, S extends Endpoint> S around(C channel, Maker<C, S> maker) throws IOException {
        try {
            S socket = maker.make(channel);
            socket.register();
            return socket;
        } catch (IOException | RuntimeException | Error failed) {
            try (channel) {
                throw failed;
            }
        }
    }
}
