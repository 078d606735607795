package dev.weft.examples.gateway;

import dev.weft.actor.BasicActor;
import dev.weft.io.Framing;
import dev.weft.io.TcpSocket;
import java.io.IOException;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.function.Consumer;

/** Keeps a running total for one client, in plain blocking code. Its socket closes when it ends. */
final class Connection extends BasicActor<Void, Connection.Ending> {
    static final Framing<String> LINES = Framing.lines(80);
    static final String GREETING = "HELLO say ADD <number>, TOTAL or QUIT";

    private static final Duration PATIENCE = Duration.ofMinutes(5);

    enum Ending {
        QUIT,
        HUNG_UP,
        /** By an end in mid-line, a reset or a long silence. */
        BROKEN
    }

    private final TcpSocket socket;
    private final Consumer<Ending> endings;
    private long total;

    Connection(TcpSocket socket, Consumer<Ending> endings) {
        this.socket = socket;
        this.endings = endings;
    }

    @Override
    protected Ending doRun() throws InterruptedException {
        Ending ending;
        try {
            ending = converse();
        } catch (IOException e) {
            ending = Ending.BROKEN;
        }
        endings.accept(ending);
        return ending;
    }

    private Ending converse() throws IOException, InterruptedException {
        say(GREETING);
        while (true) {
            try {
                String line = socket.read(LINES, PATIENCE);
                if (line == null) {
                    return Ending.HUNG_UP;
                }
                if (line.equals("QUIT")) {
                    say("BYE");
                    return Ending.QUIT;
                }
                say(answer(line));
            } catch (ProtocolException tooLong) {
                say("ERR too long");
            }
        }
    }

    private String answer(String line) {
        if (line.startsWith("ADD ")) {
            try {
                total += Integer.parseInt(line.substring("ADD ".length()));
            } catch (NumberFormatException e) {
                return "ERR not a number";
            }
        } else if (!line.equals("TOTAL")) {
            return "ERR unknown command";
        }
        return "OK " + total;
    }

    private void say(String line) throws IOException, InterruptedException {
        socket.write(LINES, line, PATIENCE);
    }
}
