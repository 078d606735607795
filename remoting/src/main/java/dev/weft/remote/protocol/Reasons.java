package dev.weft.remote.protocol;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.weft.actor.ExitReason;
import dev.weft.remote.codec.Throwables;
import java.util.List;

/** Exit reasons on the wire: a place in a list, or one past its end and an exception. */
final class Reasons {
    static final ExitReason NO_ACTOR = new ExitReason.NoActor();
    static final ExitReason NODE_DOWN = new ExitReason.NodeDown();

    private static final List<ExitReason> PLAIN =
            List.of(new ExitReason.Normal(), new ExitReason.Shutdown(), new ExitReason.Killed(), NO_ACTOR);

    private Reasons() {}

    static void write(Output out, ExitReason reason, Outbox into) {
        if (reason instanceof ExitReason.Failed failed) {
            out.writeByte(PLAIN.size());
            Throwables.write(out, failed.cause(), into.hasRoomForTraces());
        } else {
            out.writeByte(PLAIN.indexOf(reason));
        }
    }

    static ExitReason read(Input in) {
        int code = in.readByte();
        return code == PLAIN.size() ? new ExitReason.Failed(Throwables.read(in)) : PLAIN.get(code);
    }
}
