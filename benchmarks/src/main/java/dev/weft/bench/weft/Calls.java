package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.behavior.Call;
import dev.weft.behavior.ProxyServer;
import dev.weft.behavior.Server;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import dev.weft.fiber.Suspendable;

/** {@link Work.Calls} on a behaviour. Each client's loop is that of {@link Ask}. */
final class Calls implements Trial.Rounds {
    private sealed interface Request {}

    private record SetStep(int step) implements Request {}

    private record Reset() implements Request {}

    private record Previous(int number, ReplyTo<Integer> reply) implements Request, Call<Integer> {}

    private record Twice(int number, ReplyTo<Integer> reply) implements Request, Call<Integer> {}

    private record Next(int number, ReplyTo<Integer> reply) implements Request, Call<Integer> {}

    @Suspendable
    interface Numbers {
        int next(int number);
    }

    private final Work.Calls work;
    private final Results results = new Results();
    private final ActorRef<Integer> client;

    Calls(Work.Calls work, ActorSystem system) {
        this.work = work;
        client = system.spawn(work.byProxy() ? new ProxyClient(system) : new AskingClient(system));
    }

    @Override
    public long round() throws Exception {
        client.send(work.calls());
        return results.next();
    }

    /** The handler that is measured is the last of five. */
    private static final class Stepper extends Server<Request> {
        private int step = 1;

        Stepper() {
            onCast(SetStep.class, cast -> step = cast.step());
            onCast(Reset.class, cast -> step = 1);
            onCall(Previous.class, call -> call.number() - step);
            onCall(Twice.class, call -> call.number() + 2 * step);
            onCall(Next.class, call -> call.number() + step);
        }
    }

    private final class AskingClient extends BasicActor<Integer, Void> {
        private final ActorRef<Request> server;

        AskingClient(ActorSystem system) {
            server = system.spawn(new Stepper());
        }

        /**
         * Uses every handler, so that the compiler cannot take the measured one for the only one, as in no real program. A
         * third class of actor would slow each turn of any actor, which the bare ask is spared.
         */
        @Override
        protected void init() {
            for (int i = 0; i < work.calls(); i++) {
                int number = i;
                server.send(new SetStep(number));
                server.send(new Reset());
                server.<Integer>ask(reply -> anyCall(number, reply), Work.Ask.TIMEOUT);
            }
        }

        private static Request anyCall(int number, ReplyTo<Integer> reply) {
            return switch (number % 3) {
                case 0 -> new Previous(number, reply);
                case 1 -> new Twice(number, reply);
                default -> new Next(number, reply);
            };
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                results.report(call(receive()));
            }
        }

        private long call(int calls) {
            long sum = 0;
            for (int i = 0; i < calls; i++) {
                int number = i;
                sum += server.<Integer>ask(reply -> new Next(number, reply), Work.Ask.TIMEOUT);
            }
            return sum;
        }
    }

    private final class ProxyClient extends BasicActor<Integer, Void> {
        private final Numbers numbers;

        ProxyClient(ActorSystem system) {
            numbers = ProxyServer.proxy(
                    Numbers.class,
                    system.spawn(new ProxyServer<>(Numbers.class, number -> number + 1)),
                    Work.Ask.TIMEOUT);
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                results.report(call(receive()));
            }
        }

        private long call(int calls) {
            long sum = 0;
            for (int i = 0; i < calls; i++) {
                sum += numbers.next(i);
            }
            return sum;
        }
    }
}
