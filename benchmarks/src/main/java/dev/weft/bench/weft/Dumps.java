package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.Dump;
import dev.weft.actor.ReplyTo;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.DynamicSpec;
import dev.weft.supervision.DynamicSupervisor;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;

/** Times the first dump of many waiting actors, as an operator would take it, while another thread spawns and asks. */
public final class Dumps {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private Dumps() {}

    public static void main(String[] args) {
        int count = args.length > 0 ? Integer.parseInt(args[0]) : 1_000_000;
        for (boolean supervised : new boolean[] {false, true}) {
            try (ActorSystem system = ActorSystem.create("bench")) {
                DynamicSupervisor<Integer, ReplyTo<Boolean>> parent = DynamicSpec.<Integer, ReplyTo<Boolean>>of(
                                "accounts", key -> ChildSpec.of("account-" + key, Echo::new))
                        .start(system);
                for (int i = 0; i < count; i++) {
                    var unused = supervised ? parent.getOrStart(i) : system.spawn(new Echo());
                }
                measure(supervised ? "supervised" : "plain", system, count);
            }
        }
    }

    private static void measure(String kind, ActorSystem system, int count) {
        CompletableFuture<Boolean> over = new CompletableFuture<>();
        CompletableFuture<Long> served = CompletableFuture.supplyAsync(() -> serve(system, over), Dumps::onThread);
        long began = System.nanoTime();
        Dump dump = system.dump();
        long taken = System.nanoTime();
        long lines = dump.toString().lines().count();
        long printed = System.nanoTime();
        long alive = system.statistics().total().alive();
        long read = System.nanoTime();
        over.complete(true);
        if (dump.actors().size() <= count || alive <= count) {
            throw new IllegalStateException("the dump or the statistics missed some actors");
        }
        System.out.printf(
                Locale.ROOT,
                "%-10s dump %.2f s, as text %.2f s more (%d lines), statistics %.2f s; %,d actors served meanwhile%n",
                kind,
                (taken - began) / 1e9,
                (printed - taken) / 1e9,
                lines,
                (read - printed) / 1e9,
                served.join());
    }

    private static void onThread(Runnable work) {
        new Thread(work).start();
    }

    private static long serve(ActorSystem system, CompletableFuture<Boolean> over) {
        long served = 0;
        for (; !over.isDone(); served++) {
            ActorRef<ReplyTo<Boolean>> actor = system.spawn(new Echo());
            actor.<Boolean>ask(reply -> reply, TIMEOUT);
            actor.stop();
        }
        return served;
    }

    private static final class Echo extends BasicActor<ReplyTo<Boolean>, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                receive().send(true);
            }
        }
    }
}
