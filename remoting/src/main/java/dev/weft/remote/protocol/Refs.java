package dev.weft.remote.protocol;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.weft.actor.ActorRef;
import dev.weft.actor.internal.RemoteHost;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.remote.protocol.Exports.Export;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Turns refs into bytes and back. A ref names its node, so it can go on to a third, and is local when it comes home. */
final class Refs {
    final Exports exports;

    /** Stands for every id that this node does not know, so that a wrong key looks like an actor that has ended. */
    private final ActorRef<?> unknown;

    private final Switchboard node;
    private final RemoteHost host;

    Refs(Switchboard node, RemoteHost host, RandomGenerator random, ActorRef<?> unknown) {
        this.node = node;
        this.host = host;
        exports = new Exports(random);
        this.unknown = unknown;
    }

    ActorRef<?> local(ActorId id) {
        return local(exports.find(id));
    }

    ActorRef<?> local(@Nullable Export export) {
        ActorRef<?> ref = export == null ? null : export.get();
        return ref != null ? ref : unknown;
    }

    void write(Output out, ActorRef<?> ref, @Nullable Class<?> accepts) {
        RemoteRoute route = (RemoteRoute) host.routeOf(ref);
        out.writeBoolean(route != null);
        if (route != null) {
            route.home.write(out);
            route.id.write(out);
            out.writeVarLong(route.backoffNanos, true);
        } else {
            exports.export(ref, accepts).write(out);
            MailboxConfig mailbox = host.mailboxOf(ref);
            long backoffNanos = mailbox != null && mailbox.policy() == OverflowPolicy.BACKOFF
                    ? Math.max(1, TimeUnit.NANOSECONDS.convert(mailbox.backoffTime()))
                    : 0;
            out.writeVarLong(backoffNanos, true);
        }
    }

    ActorRef<?> read(Input in, NodeId sender) {
        NodeId home = in.readBoolean() ? NodeId.read(in) : sender;
        ActorId id = ActorId.read(in);
        long backoffNanos = in.readVarLong(true);
        if (backoffNanos < 0) {
            throw new KryoException("a ref has a negative backoff time");
        }
        return home.equals(node.id) ? local(id) : new RemoteRoute(node, home, id, backoffNanos).ref;
    }
}
