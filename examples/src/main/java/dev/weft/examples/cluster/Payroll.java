package dev.weft.examples.cluster;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.cluster.Entities;
import dev.weft.examples.cluster.Account.Pay;
import dev.weft.examples.cluster.Account.Receipt;
import dev.weft.examples.cluster.Clerk.Payday;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** The client. It knows keys and no addresses, and asks again when a request is lost with a branch. */
record Payroll(Entities<Pay> accounts, ActorRef<Clerk.Next> clerk) {
    static final long WAGE = 100;

    private static final int IN_FLIGHT = 100;
    private static final int ATTEMPTS = 10;

    /** Outlasts a move, during which requests wait in this node's buffers. */
    private static final Duration TIMEOUT = Branch.LEASE.plusSeconds(1);

    Payday nextPayday() {
        return Payroll.<Payday>retried(() -> clerk.askAsync(Clerk.Next::new, TIMEOUT), ATTEMPTS)
                .join();
    }

    /** Returns once the last request is on its way. */
    List<CompletableFuture<Receipt>> pay(Payday payday, List<String> keys) throws InterruptedException {
        Semaphore room = new Semaphore(IN_FLIGHT);
        List<CompletableFuture<Receipt>> receipts = new ArrayList<>();
        for (String key : keys) {
            room.acquire();
            ActorRef<Pay> account = accounts.ref(key);
            CompletableFuture<Receipt> receipt =
                    retried(() -> account.askAsync(reply -> new Pay(payday.number(), WAGE, reply), TIMEOUT), ATTEMPTS);
            receipts.add(receipt.whenComplete((answer, failure) -> room.release()));
        }
        return receipts;
    }

    /** Fails with the last {@link AskException}. */
    private static <R> CompletableFuture<R> retried(Supplier<CompletableFuture<R>> ask, int attempts) {
        return attempts == 1 ? ask.get() : ask.get().exceptionallyCompose(lost -> retried(ask, attempts - 1));
    }
}
