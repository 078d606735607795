package dev.weft.docs.tutorial;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;

public class OneActor {
    record Restock(int count) {}

    static class Stock extends BasicActor<Restock, Void> {
        private int left;

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Restock restock = receive();
                left += restock.count();
                System.out.println(left + " in stock");
            }
        }
    }

    public static void main(String[] args) {
        try (ActorSystem system = ActorSystem.create("warehouse")) {
            ActorRef<Restock> stock = system.spawn(new Stock());
            stock.send(new Restock(10));
            stock.send(new Restock(5));
        }
    }
}
