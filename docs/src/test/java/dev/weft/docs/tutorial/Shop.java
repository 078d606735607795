package dev.weft.docs.tutorial;

import static java.time.Duration.ofSeconds;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.remote.Node;
import dev.weft.remote.NodeAddress;
import java.io.IOException;

public class Shop {
    public static void main(String[] args) throws IOException, InterruptedException {
        try (ActorSystem system = ActorSystem.create("shop")) {
            Node node = Node.builder(system).messages(Request.class).start();
            ActorRef<Request> stock = node.lookup(NodeAddress.parse(args[0]), "stock", Request.class, ofSeconds(5))
                    .orElseThrow();
            boolean reserved = stock.ask(reply -> new Request.Reserve(6, reply), ofSeconds(5));
            System.out.println("reserved: " + reserved);
        }
    }
}
