package dev.weft.docs;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.io.Framing;
import dev.weft.io.Received;
import dev.weft.io.TcpListener;
import dev.weft.io.TcpSocket;
import java.io.IOException;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The snippets of io.md. */
@Timeout(30)
class IoSnippetsTest {
    static final Framing<String> LINES = Framing.lines(1024);

    static class Shouter extends BasicActor<Void, Void> {
        private final TcpSocket socket;

        Shouter(TcpSocket socket) {
            this.socket = socket;
        }

        @Override
        protected Void doRun() throws IOException, InterruptedException {
            for (String line; (line = socket.read(LINES, ofMinutes(5))) != null; ) {
                socket.write(LINES, line.toUpperCase(Locale.ROOT));
            }
            return null; // the socket closes with its owner
        }
    }

    sealed interface Event {}

    record Heard(Received<String> line) implements Event {}

    record Say(String line) implements Event {}

    static class Talker extends BasicActor<Event, String> {
        private final TcpSocket socket;

        Talker(TcpSocket socket) {
            this.socket = socket;
        }

        @Override
        protected String doRun() throws IOException, InterruptedException {
            socket.deliverTo(ref(), LINES, Heard::new);
            while (true) {
                Event event = receive();
                if (event instanceof Say say) {
                    socket.write(LINES, say.line());
                } else if (event instanceof Heard heard) {
                    return heard.line().get(); // gives or throws what a read would
                }
            }
        }
    }

    @Test
    void aBlockingServerAndAnActiveClient() throws Exception {
        try (ActorSystem system = ActorSystem.create("io")) {
            TcpListener listener = TcpListener.bind(system, 0);
            Talker talker = new Talker(TcpSocket.connect(system, listener.localAddress(), ofSeconds(10)));
            system.spawn(talker).send(new Say("tea"));

            TcpSocket socket = listener.accept();
            socket.handTo(system.spawn(new Shouter(socket)));

            assertThat(talker.get()).isEqualTo("TEA");
        }
    }
}
