package dev.weft.docs;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.LocalActor;
import dev.weft.actor.ReplyTo;
import dev.weft.behavior.Call;
import dev.weft.behavior.Cast;
import dev.weft.behavior.EventSource;
import dev.weft.behavior.Invocation;
import dev.weft.behavior.ProxyServer;
import dev.weft.behavior.RefusedException;
import dev.weft.behavior.Server;
import dev.weft.behavior.StateMachine;
import dev.weft.behavior.Topic;
import dev.weft.fiber.Suspendable;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.Supervisor;
import dev.weft.supervision.SupervisorSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Runs the code on the pages of the behaviours. */
class BehaviorSnippetsTest {
    @AutoClose
    private final ActorSystem system = ActorSystem.create("shop");

    sealed interface Request {}

    record Deposit(int amount) implements Request {}

    record Withdraw(int amount, ReplyTo<Integer> reply) implements Request, Call<Integer> {}

    record NextDeposit(ReplyTo<Integer> reply) implements Request, Call<Integer> {}

    static final class Account extends Server<Request> {
        private final List<ReplyTo<Integer>> waiting = new ArrayList<>();
        private int balance;

        Account() {
            onCall(Withdraw.class, this::withdraw);
            onCallLater(NextDeposit.class, call -> waiting.add(call.reply()));
            onCast(Deposit.class, this::deposit);
            onIdle(ofMinutes(10), this::finish);
        }

        private int withdraw(Withdraw call) {
            if (call.amount() > balance) {
                throw new RefusedException("the balance is " + balance);
            }
            balance -= call.amount();
            return balance;
        }

        private void deposit(Deposit cast) {
            balance += cast.amount();
            for (ReplyTo<Integer> reply : waiting) {
                reply.send(cast.amount());
            }
            waiting.clear();
        }
    }

    @Test
    void server() {
        ActorRef<Request> account = system.spawn(new Account());
        CompletableFuture<Integer> next = account.askAsync(NextDeposit::new, ofSeconds(30));

        account.send(new Deposit(100));
        int left = account.ask(reply -> new Withdraw(30, reply), ofSeconds(30));

        assertThat(left).isEqualTo(70);
        assertThat(next.join()).isEqualTo(100);
        assertThatThrownBy(() -> account.<Integer>ask(reply -> new Withdraw(71, reply), ofSeconds(30)))
                .hasRootCauseMessage("the balance is 70");
    }

    @Suspendable
    interface Stock {
        int reserve(String sku, int count) throws SoldOutException;

        @Cast
        void restock(String sku, int count);
    }

    static final class SoldOutException extends Exception {}

    static final class Shelves implements Stock {
        private final Map<String, Integer> left = new HashMap<>();

        @Override
        public int reserve(String sku, int count) throws SoldOutException {
            if (left.getOrDefault(sku, 0) < count) {
                throw new SoldOutException();
            }
            return left.merge(sku, -count, Integer::sum);
        }

        @Override
        public void restock(String sku, int count) {
            left.merge(sku, count, Integer::sum);
        }
    }

    @Test
    void proxyServer() throws SoldOutException {
        ChildSpec<Invocation<Stock>> spec = ChildSpec.of("stock", () -> new ProxyServer<>(Stock.class, new Shelves()));
        Supervisor shop = SupervisorSpec.oneForOne("shop").child(spec).start(system);

        Stock stock = ProxyServer.proxy(Stock.class, shop.ref(spec), ofSeconds(30));
        stock.restock("tea", 10);
        int left = stock.reserve("tea", 2);

        assertThat(left).isEqualTo(8);
        assertThatThrownBy(() -> stock.reserve("tea", 9)).isInstanceOf(SoldOutException.class);
    }

    enum Position {
        LOCKED,
        OPEN
    }

    sealed interface Input {}

    record Coin() implements Input {}

    record Push(ReplyTo<String> reply) implements Input, Call<String> {}

    static final class Turnstile extends StateMachine<Position, Input> {
        Turnstile() {
            super(Position.LOCKED);
        }

        @Override
        protected Position handle(Position position, Input input) {
            if (input instanceof Push push && position == Position.OPEN) {
                push.reply().send("welcome");
                return Position.LOCKED;
            }
            return input instanceof Coin && position == Position.LOCKED ? Position.OPEN : postpone();
        }

        @Override
        protected Duration timeoutOf(Position position) {
            return position == Position.OPEN ? ofSeconds(30) : null;
        }

        @Override
        protected Position onTimeout(Position position) {
            return Position.LOCKED;
        }
    }

    @Test
    void stateMachine() {
        ActorRef<Input> turnstile = system.spawn(new Turnstile());
        CompletableFuture<String> early = turnstile.askAsync(Push::new, ofSeconds(30));

        for (int i = 0; i < 3; i++) {
            turnstile.send(new Coin());
        }

        assertThat(early.join()).isEqualTo("welcome");
        assertThat(turnstile.<String>ask(Push::new, ofSeconds(30))).isEqualTo("welcome");
        assertThat(turnstile.<String>ask(Push::new, ofSeconds(30))).isEqualTo("welcome");
    }

    record Sale(String sku, int count) {}

    record Reorder(String sku) {}

    static final class FirstMessage<M> extends BasicActor<M, M> {
        @Override
        protected M doRun() throws InterruptedException {
            return receive();
        }
    }

    @Test
    void eventSource() throws Exception {
        ActorRef<Sale> ledger = system.spawn(new FirstMessage<Sale>());
        ActorRef<Reorder> buyer = system.spawn(new FirstMessage<Reorder>());

        Topic<Sale> sales = new Topic<>(system.spawn(new EventSource<Sale>()));
        sales.subscribe(ledger).join();
        sales.subscribe(buyer, sale -> sale.count() > 10 ? new Reorder(sale.sku()) : null)
                .join();
        sales.publish(new Sale("tea", 2));

        sales.publish(new Sale("rice", 11));
        assertThat(LocalActor.<Sale>get(ledger)).isEqualTo(new Sale("tea", 2));
        assertThat(LocalActor.<Reorder>get(buyer)).isEqualTo(new Reorder("rice"));
    }
}
