package dev.weft.cluster.chaos;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.weft.actor.AskException;
import java.io.IOException;
import java.net.Socket;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Records over a socket between a node and the test, apart from all that is under test. */
final class Line {
    private final Kryo writer = kryo();
    private final Output out;
    private final Input in;

    Line(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        out = new Output(socket.getOutputStream());
        in = new Input(socket.getInputStream());
    }

    private static Kryo kryo() {
        Kryo kryo = new Kryo();
        Stream.of(Event.class.getDeclaredClasses())
                .sorted(Comparator.comparing(Class::getName))
                .forEach(kryo::register);
        Stream.of(Status.class, Store.Reply.class, AskException.Reason.class).forEach(kryo::register);
        return kryo;
    }

    /** The record has left this JVM when this returns, so a kill cannot take it back. */
    synchronized void write(Object record) {
        writer.writeClassAndObject(out, record);
        out.flush();
    }

    /** Returns when the other JVM has gone. */
    void readAll(Consumer<Object> handler) {
        Kryo reader = kryo();
        try {
            while (!in.end()) {
                handler.accept(reader.readClassAndObject(in));
            }
        } catch (KryoException failed) {
            if (!(failed.getCause() instanceof IOException)) {
                throw failed;
            }
        }
    }
}
