package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;

/** {@link Work.Ask} on Weft. */
final class Ask implements Trial.Rounds {
    private record Request(int number, ReplyTo<Integer> reply) {}

    private final Work.Ask work;
    private final Results results = new Results();
    private final ActorRef<Request> server;
    private final ActorRef<Integer> client;

    Ask(Work.Ask work, ActorSystem system) {
        this.work = work;
        server = system.spawn(new Server());
        client = system.spawn(new Client());
    }

    @Override
    public long round() throws Exception {
        if (work.fromThread()) {
            return call(work.calls());
        }
        client.send(work.calls());
        return results.next();
    }

    private long call(int calls) {
        long sum = 0;
        for (int i = 0; i < calls; i++) {
            int number = i;
            sum += server.<Integer>ask(reply -> new Request(number, reply), Work.Ask.TIMEOUT);
        }
        return sum;
    }

    private static final class Server extends BasicActor<Request, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Request request = receive();
                request.reply().send(request.number() + 1);
            }
        }
    }

    private final class Client extends BasicActor<Integer, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                results.report(call(receive()));
            }
        }
    }
}
