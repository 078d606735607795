package dev.weft.examples.chat;

import dev.weft.examples.Jvm;
import dev.weft.remote.NodeAddress;
import java.io.IOException;

/**
 * Starts a {@link Room} and two {@link Member}s, each in its own JVM. It kills the room's and starts it again, and fails
 * unless both members notice, rejoin and are heard.
 */
public final class Chat {
    private Chat() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        try (Jvm server = new Jvm("server", Room.class, "0")) {
            NodeAddress address = NodeAddress.parse(server.expect("listening on "));
            try (Jvm ann = new Jvm("ann", Member.class, "ann", address.toString());
                    Jvm bob = new Jvm("bob", Member.class, "bob", address.toString())) {
                talk(ann, bob, "Hello, Bob", "Hello, Ann");

                System.out.println("Killing the server");
                server.kill();
                ann.expect("the room is lost");
                bob.expect("the room is lost");

                System.out.println("Starting it again");
                try (Jvm successor = new Jvm("server", Room.class, Integer.toString(address.port()))) {
                    successor.expect("listening on " + address);
                    talk(ann, bob, "Still there?", "Still here");
                    ann.quit();
                    bob.expect("ann has left");
                    bob.quit();
                    successor.quit();
                }
            }
        }
        System.out.println("Both clients noticed the loss, rejoined and were heard");
    }

    private static void talk(Jvm ann, Jvm bob, String question, String answer)
            throws IOException, InterruptedException {
        ann.expect("ann has joined");
        bob.expect("bob has joined");
        ann.type(question);
        bob.expect("<ann> " + question);
        bob.type(answer);
        ann.expect("<bob> " + answer);
    }
}
