package dev.weft.examples.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.examples.chat.Room.Line;
import dev.weft.examples.chat.Room.Request;
import dev.weft.remote.Node;
import dev.weft.remote.NodeAddress;
import java.io.IOException;
import java.time.Duration;
import java.util.Scanner;

/** A client. A ref does not outlive its node, so it watches the room, and looks it up again when it is lost. */
final class Member extends BasicActor<Member.Message, Void> {
    interface Message {}

    private record Typed(String text) implements Message {}

    private record Lost() implements Message {}

    private final String name;
    private final Node node;
    private final NodeAddress server;

    private Member(String name, Node node, NodeAddress server) {
        super(name);
        this.name = name;
        this.node = node;
        this.server = server;
    }

    /** Takes a name and the server's address, and says each line of its input. */
    public static void main(String[] args) throws IOException, InterruptedException {
        try (ActorSystem system = ActorSystem.create(args[0])) {
            Node node = Node.builder(system).messages(Request.class, Line.class).start();
            ActorRef<Message> member = system.spawn(new Member(args[0], node, NodeAddress.parse(args[1])));
            for (Scanner input = new Scanner(System.in, UTF_8); input.hasNextLine(); ) {
                member.send(new Typed(input.nextLine()));
            }
        }
    }

    @Override
    protected Void doRun() throws IOException, InterruptedException {
        ActorRef<Request> room = joinRoom();
        while (true) {
            Message message = receive();
            if (message instanceof Line line) {
                System.out.println(line.text());
            } else if (message instanceof Typed typed) {
                room.send(new Room.Say(name, typed.text()));
            } else if (message instanceof Lost) {
                System.out.println("the room is lost");
                room = joinRoom();
            }
        }
    }

    private ActorRef<Request> joinRoom() throws IOException, InterruptedException {
        ActorRef<Request> room = node.awaitActor(server, "room", Request.class, Duration.ofMinutes(1));
        watch(room, exit -> new Lost());
        room.send(new Room.Join(name, self()));
        return room;
    }
}
