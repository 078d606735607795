package dev.weft.examples.behavior;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.behavior.Pool;
import dev.weft.behavior.Routing;
import dev.weft.fiber.Fiber;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.SupervisorSpec;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** A pool that books payments side by side, but those of one account in order, while its size changes. */
public final class Payments {
    record Payment(int account, int serial) {}

    /** Stands for a database. */
    record Books(Map<Integer, Integer> latest, LongAdder booked, LongAdder outOfOrder) {}

    static final class Clerk extends BasicActor<Payment, Void> {
        private final Books books;

        Clerk(Books books) {
            this.books = books;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Payment payment = receive();
                Fiber.sleep(payment.serial() % 7 == 0 ? 1 : 0);
                Integer before = books.latest().put(payment.account(), payment.serial());
                books.outOfOrder().add(before != null && before > payment.serial() ? 1 : 0);
                books.booked().increment();
            }
        }
    }

    private Payments() {}

    public static void main(String[] args) {
        Books books = new Books(new ConcurrentHashMap<>(), new LongAdder(), new LongAdder());
        ChildSpec<Payment> clerk = ChildSpec.of("clerk", () -> new Clerk(books));
        ChildSpec<Payment> pool = ChildSpec.of("clerks", () -> new Pool<>(clerk, 1, Routing.keyHash(Payment::account)));

        try (ActorSystem system = ActorSystem.create("bank")) {
            ActorRef<Payment> clerks =
                    SupervisorSpec.oneForOne("bank").child(pool).start(system).ref(pool);
            int serial = 0;
            for (int size : new int[] {2, 8, 3}) {
                Pool.resize(clerks, size, Duration.ofSeconds(30));
                for (int i = 0; i < 1_000; i++) {
                    clerks.send(new Payment(i % 50, serial++));
                }
                System.out.println("1000 payments sent to " + size + " workers");
            }
        }
        System.out.println(books.booked() + " payments booked, " + books.outOfOrder() + " out of order");
    }
}
