package dev.weft.metrics;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.remote.Node;

/** An actor for other nodes to ask, which answers with what a function gives. */
final class Echo extends BasicActor<Echo.Ping, Void> {
    record Ping(ReplyTo<String> reply) {}

    interface Answer {
        String get() throws InterruptedException;
    }

    private final Answer answer;

    private Echo(Answer answer) {
        super("echo");
        this.answer = answer;
    }

    static Node serve(ActorSystem system, Answer answer) throws Exception {
        Node node = Node.builder(system).bind(0).messages(Ping.class).start();
        node.expose("echo", system.spawn(new Echo(answer)), Ping.class);
        return node;
    }

    static Node client(ActorSystem system) throws Exception {
        return Node.builder(system).messages(Ping.class).start();
    }

    static String ask(Node client, Node server) throws Exception {
        ActorRef<Ping> echo = client.lookup(server.address(), "echo", Ping.class, Worker.PATIENCE)
                .orElseThrow();
        return echo.ask(Ping::new, Worker.PATIENCE);
    }

    @Override
    protected Void doRun() throws InterruptedException {
        while (true) {
            Ping ping = receive();
            ping.reply().send(answer.get());
        }
    }
}
