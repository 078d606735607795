package dev.weft.testkit.net;

import dev.weft.actor.ActorSystem;
import dev.weft.fiber.internal.Latch;
import dev.weft.remote.NodeAddress;
import dev.weft.remote.transport.Transport;
import dev.weft.remote.transport.Wire;
import dev.weft.testkit.sim.Agenda;
import java.net.BindException;
import java.net.ConnectException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One node's transport. Its loop is an agenda, so each of its tasks is a step. */
final class Port implements Transport {
    final Fabric fabric;
    final ActorSystem system;
    final NodeAddress address;

    private final Agenda loop;
    private final Latch ended = new Latch("the end of a node");
    private @Nullable Owner owner;
    private boolean unplugged;

    Port(Fabric fabric, ActorSystem system, NodeAddress address) {
        this.fabric = fabric;
        this.system = system;
        this.address = address;
        loop = fabric.run.newAgenda("node " + address);
    }

    @Override
    public int bind() throws BindException {
        if (fabric.bound.putIfAbsent(address, this) != null) {
            throw new BindException("A node cannot listen on " + address + ": Address already in use");
        }
        return address.port();
    }

    @Override
    public void start(Owner given) {
        owner = given;
    }

    @Override
    public void dial(NodeAddress to, Wire.Listener listener) {
        Port target = fabric.bound.get(Fabric.canonical(to.host(), to.port()));
        if (target == null || unplugged) {
            execute(() -> listener.onClosed(new ConnectException("Connection refused: " + to)));
        } else {
            End.connect(this, target, listener);
        }
    }

    /** Null if it no longer listens. */
    Wire.@Nullable Listener accept() {
        return owner == null || fabric.bound.get(address) != this ? null : owner.onAccepted();
    }

    @Override
    public void execute(Runnable task) {
        loop.execute(() -> {
            if (!ended.isReady()) {
                task.run();
            }
        });
    }

    @Override
    public boolean isCalledOnLoop() {
        return loop.isCaller();
    }

    @Override
    public void stopListening() {
        fabric.bound.remove(address, this);
    }

    void unplug() {
        unplugged = true;
        stopListening();
        ownEnds().forEach(End::abort);
        end();
    }

    @Override
    public void end() {
        execute(() -> {
            stopListening();
            if (owner != null) {
                owner.onEnd();
            }
            ownEnds().forEach(End::close);
            ended.open();
        });
    }

    private List<End> ownEnds() {
        return fabric.ends.stream().filter(end -> end.port == this).toList();
    }

    @Override
    public void awaitEnd() throws InterruptedException {
        ended.await();
    }
}
