package dev.weft.examples.chat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.remote.Node;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;

/** The server: it passes on what is said, and forgets a member that has ended or cannot be reached. */
final class Room extends BasicActor<Room.Message, Void> {
    sealed interface Message {}

    /** What peers may send. */
    sealed interface Request extends Message {}

    record Join(String name, ActorRef<? super Line> member) implements Request {}

    record Say(String name, String text) implements Request {}

    private record Gone(ActorRef<?> member) implements Message {}

    record Line(String text) implements Member.Message {}

    private final Map<ActorRef<? super Line>, String> members = new LinkedHashMap<>();

    /** Serves on the given port until its input ends. */
    public static void main(String[] args) throws IOException, InterruptedException {
        try (ActorSystem system = ActorSystem.create("server")) {
            Node node = Node.builder(system)
                    .bind(Integer.parseInt(args[0]))
                    .messages(Request.class, Line.class)
                    .start();
            node.expose("room", system.spawn(new Room()), Request.class);
            System.out.println("listening on " + node.address());
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }

    @Override
    protected Void doRun() throws InterruptedException {
        while (true) {
            Message message = receive();
            if (message instanceof Join join) {
                members.put(join.member(), join.name());
                watch(join.member(), exit -> new Gone(exit.actor()));
                tellAll(join.name() + " has joined");
            } else if (message instanceof Say say) {
                tellAll("<" + say.name() + "> " + say.text());
            } else if (message instanceof Gone gone && members.containsKey(gone.member())) {
                tellAll(members.remove(gone.member()) + " has left");
            }
        }
    }

    /** A post never waits, so a slow member holds nobody up. */
    private void tellAll(String text) {
        members.keySet().forEach(member -> member.post(new Line(text)));
    }
}
