package dev.weft.examples.gateway;

import static dev.weft.examples.gateway.Connection.LINES;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.actor.BasicActor;
import dev.weft.examples.gateway.Connection.Ending;
import dev.weft.fiber.Fiber;
import dev.weft.io.TcpSocket;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Talks to the gateway in one of four manners, and fails at the first wrong answer. Its result is how many it checked. */
final class Client extends BasicActor<Void, Integer> {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    enum Manner {
        BRISK,
        /** Sends a byte at a time. */
        SLOW,
        RUBBISH,
        HANGS_UP;

        Ending ending() {
            return this == HANGS_UP ? Ending.BROKEN : Ending.QUIT;
        }
    }

    final Manner manner;

    private final InetSocketAddress gateway;
    private final Random random;
    private int checked;

    Client(int number, InetSocketAddress gateway) {
        this.gateway = gateway;
        manner = number % 10 < Manner.values().length ? Manner.values()[number % 10] : Manner.BRISK;
        random = new Random(number);
    }

    @Override
    protected Integer doRun() throws IOException, InterruptedException {
        TcpSocket socket = TcpSocket.connect(system(), gateway, PATIENCE);
        expect(socket, Connection.GREETING);
        long total = 0;
        for (int i = 0; i < 10; i++) {
            if (manner == Manner.RUBBISH) {
                sendRubbish(socket);
            }
            int amount = random.nextInt();
            total += amount;
            send(socket, "ADD " + amount);
            expect(socket, "OK " + total);
        }
        if (manner == Manner.HANGS_UP) {
            socket.write("ADD 12".getBytes(UTF_8));
            socket.shutdownOutput();
        } else {
            send(socket, "QUIT");
            expect(socket, "BYE");
        }
        expect(socket, null);
        return checked;
    }

    private void send(TcpSocket socket, String line) throws IOException, InterruptedException {
        if (manner != Manner.SLOW) {
            socket.write(LINES, line);
            return;
        }
        for (byte each : (line + "\r\n").getBytes(UTF_8)) {
            socket.write(new byte[] {each});
            Fiber.sleep(random.nextInt(10));
        }
    }

    private void sendRubbish(TcpSocket socket) throws IOException, InterruptedException {
        boolean tooLong = random.nextBoolean();
        byte[] noise = new byte[tooLong ? 100 + random.nextInt(20_000) : 40];
        for (int i = 0; i < noise.length; i++) {
            noise[i] = (byte) (0x80 | random.nextInt());
        }
        noise[noise.length - 1] = '\n';
        socket.write(noise);
        expect(socket, tooLong ? "ERR too long" : "ERR unknown command");
        send(socket, "ADD up");
        expect(socket, "ERR not a number");
    }

    private void expect(TcpSocket socket, @Nullable String wanted) throws IOException, InterruptedException {
        String answer = socket.read(LINES, PATIENCE);
        if (!Objects.equals(answer, wanted)) {
            throw new IllegalStateException("A " + manner + " client wanted " + wanted + ", but got " + answer);
        }
        checked++;
    }
}
