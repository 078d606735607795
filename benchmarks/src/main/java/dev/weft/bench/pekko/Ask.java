package dev.weft.bench.pekko;

import dev.weft.bench.work.Results;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.UntypedAbstractActor;
import org.apache.pekko.pattern.Patterns;
import org.apache.pekko.util.Timeout;
import scala.concurrent.Await;
import scala.concurrent.ExecutionContext;
import scala.concurrent.Future;

/** {@link Work.Ask} on Pekko. An actor pipes each reply to itself, from the thread that completes the future. */
final class Ask implements Trial.Rounds {
    private record Start(int calls) {}

    private static final Timeout TIMEOUT = Timeout.create(Work.Ask.TIMEOUT);
    private static final ExecutionContext SAME_THREAD = ExecutionContext.fromExecutor(Runnable::run);

    private final Work.Ask work;
    private final Results results = new Results();
    private final ActorRef server;
    private final ActorRef client;

    Ask(Work.Ask work, ActorSystem system) {
        this.work = work;
        server = system.actorOf(Props.create(Server.class, Server::new));
        client = system.actorOf(Props.create(Client.class, () -> new Client(server, results)));
    }

    @Override
    public long round() throws Exception {
        if (work.fromThread()) {
            long sum = 0;
            for (int i = 0; i < work.calls(); i++) {
                sum += (Integer) Await.result(Patterns.ask(server, i, TIMEOUT), TIMEOUT.duration());
            }
            return sum;
        }
        client.tell(new Start(work.calls()), ActorRef.noSender());
        return results.next();
    }

    private static final class Server extends UntypedAbstractActor {
        @Override
        public void onReceive(Object number) {
            getSender().tell((Integer) number + 1, getSelf());
        }
    }

    private static final class Client extends UntypedAbstractActor {
        private final ActorRef server;
        private final Results results;
        private int calls;
        private int made;
        private long sum;

        Client(ActorRef server, Results results) {
            this.server = server;
            this.results = results;
        }

        @Override
        public void onReceive(Object message) {
            if (message instanceof Start start) {
                calls = start.calls();
                made = 0;
                sum = 0;
            } else {
                sum += (Integer) message;
            }
            if (made < calls) {
                Future<Object> reply = Patterns.ask(server, made++, TIMEOUT);
                Patterns.pipe(reply, SAME_THREAD).to(getSelf());
            } else {
                results.report(sum);
            }
        }
    }
}
