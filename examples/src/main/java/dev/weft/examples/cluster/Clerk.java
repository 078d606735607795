package dev.weft.examples.cluster;

import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.cluster.Lease;
import dev.weft.cluster.SingletonSpec;
import dev.weft.examples.cluster.Store.Row;
import java.nio.file.Path;

/** A singleton, which numbers the paydays. It stores a number before it gives it out, so its successor never repeats one. */
final class Clerk extends BasicActor<Clerk.Next, Void> {
    record Next(ReplyTo<Payday> reply) {}

    record Payday(long number, String branch) {}

    private final Store store;
    private final Lease lease;

    private Clerk(Store store, Lease lease) {
        this.store = store;
        this.lease = lease;
    }

    static SingletonSpec<Next> spec(Path folder) {
        Store store = new Store(folder, "clerks");
        return SingletonSpec.of("clerk", Next.class, lease -> new Clerk(store, lease))
                .role(Branch.ROLE);
    }

    @Override
    protected Void doRun() throws Exception {
        long number = store.load(lease.key(), lease.token()).payday();
        while (true) {
            Next next = receive();
            store.save(lease.key(), lease.token(), new Row(++number, 0));
            next.reply().send(new Payday(number, system().name()));
        }
    }
}
