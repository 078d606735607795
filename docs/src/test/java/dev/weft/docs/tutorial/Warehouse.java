package dev.weft.docs.tutorial;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.remote.Node;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.SupervisorSpec;
import java.io.IOException;

public class Warehouse {
    public static void main(String[] args) throws IOException, InterruptedException {
        try (ActorSystem system = ActorSystem.create("warehouse")) {
            ChildSpec<Request> spec = ChildSpec.of("stock", Stock::new);
            ActorRef<Request> stock =
                    SupervisorSpec.oneForOne("goods").child(spec).start(system).ref(spec);
            stock.send(new Request.Restock(10));

            Node node = Node.builder(system).messages(Request.class).start();
            node.expose("stock", stock, Request.class);
            System.out.println(node.address());
            System.in.read(); // serves until you press Enter
        }
    }
}
