package dev.weft.examples.cluster;

import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.cluster.EntitySpec;
import dev.weft.cluster.Lease;
import dev.weft.examples.cluster.Store.Row;
import java.nio.file.Path;

/** A sharded entity: one actor for each account, on whichever branch has its shard. */
final class Account extends BasicActor<Account.Pay, Void> {
    static final String TABLE = "accounts";

    /** May be repeated, since an ask that fails does not say whether it took effect. */
    record Pay(long payday, long amount, ReplyTo<Receipt> reply) {}

    record Receipt(long balance, String branch, long token) {}

    private final Store store;
    private final Lease lease;

    private Account(Store store, Lease lease) {
        this.store = store;
        this.lease = lease;
    }

    static EntitySpec<Pay> spec(Path folder) {
        Store store = new Store(folder, TABLE);
        return EntitySpec.of("accounts", Pay.class, lease -> new Account(store, lease))
                .shards(30)
                .role(Branch.ROLE);
    }

    @Override
    protected Void doRun() throws Exception {
        Row row = store.load(lease.key(), lease.token());
        while (true) {
            Pay pay = receive();
            if (pay.payday() > row.payday()) {
                row = new Row(pay.payday(), row.balance() + pay.amount());
                store.save(lease.key(), lease.token(), row);
            }
            pay.reply().send(new Receipt(row.balance(), system().name(), lease.token()));
        }
    }
}
