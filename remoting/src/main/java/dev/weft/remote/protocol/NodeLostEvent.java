package dev.weft.remote.protocol;

import dev.weft.fiber.internal.WeftEvent;
import java.io.IOException;
import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;

@Name("weft.NodeLost")
@Label("Node Lost")
@Description("The connection with another node ends")
final class NodeLostEvent extends WeftEvent {
    String node = "";
    String peer = "";
    String reason = "";

    static void emit(NodeId node, NodeId peer, IOException why) {
        NodeLostEvent event = new NodeLostEvent();
        if (event.isEnabled()) {
            event.node = node.address().toString();
            event.peer = peer.address().toString();
            event.reason = String.valueOf(why.getMessage());
            event.commit();
        }
    }
}
