package dev.weft.examples.behavior;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.AskException;
import dev.weft.actor.ReplyTo;
import dev.weft.behavior.Call;
import dev.weft.behavior.RefusedException;
import dev.weft.behavior.Server;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A server that takes bids, refuses the low ones, and names the winner once the room has been quiet for a while. */
public final class Auction extends Server<Auction.Request> {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final Duration QUIET = Duration.ofMillis(100);

    sealed interface Request {}

    /** The reply is the bid's lead over the one before. */
    record Bid(String bidder, int amount, ReplyTo<Integer> reply) implements Request, Call<Integer> {}

    record AwaitResult(ReplyTo<String> reply) implements Request, Call<String> {}

    record LastCall() implements Request {}

    private final List<ReplyTo<String>> audience = new ArrayList<>();
    private String leader = "nobody";
    private int price;

    Auction() {
        super("auction");
        onCall(Bid.class, this::consider);
        onCallLater(AwaitResult.class, call -> audience.add(call.reply()));
        onCast(LastCall.class, cast -> onIdle(QUIET, this::sell));
    }

    private int consider(Bid bid) {
        int lead = bid.amount() - price;
        if (lead <= 0) {
            throw new RefusedException(leader + " has bid " + price);
        }
        leader = bid.bidder();
        price = bid.amount();
        return lead;
    }

    private void sell() {
        for (ReplyTo<String> listener : audience) {
            listener.send("sold to " + leader + " for " + price);
        }
        finish();
    }

    public static void main(String[] args) {
        try (ActorSystem system = ActorSystem.create("saleroom")) {
            ActorRef<Request> auction = system.spawn(new Auction());
            CompletableFuture<String> result = auction.askAsync(AwaitResult::new, TIMEOUT);

            bid(auction, "north", 100);
            bid(auction, "south", 90);
            bid(auction, "south", 120);
            auction.send(new LastCall());

            System.out.println(result.join());
        }
    }

    private static void bid(ActorRef<Request> auction, String bidder, int amount) {
        try {
            int lead = auction.<Integer>ask(reply -> new Bid(bidder, amount, reply), TIMEOUT);
            System.out.println(bidder + " bids " + amount + " and leads by " + lead);
        } catch (AskException e) {
            if (!(e.getCause() instanceof RefusedException refused)) {
                throw e;
            }
            System.out.println(bidder + " bids " + amount + " and is refused: " + refused.getMessage());
        }
    }
}
