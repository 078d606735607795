package till;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.LocalActor;
import dev.weft.fiber.Strand;
import prices.Prices;

public class Till extends BasicActor<String, String> {
    private final Prices prices = new Prices();
    private final Offers offers = new Offers();

    @Override
    protected String doRun() throws InterruptedException {
        int net = prices.of(receive());
        int total = net + net * prices.taxPercent() / 100 - offers.discount();
        return "charged " + total + " on a " + (Strand.current().isFiber() ? "fiber" : "thread");
    }

    public static void main(String[] args) throws Exception {
        try (ActorSystem system = ActorSystem.create("till")) {
            ActorRef<String> till = system.spawn(new Till());
            till.send("tea");
            System.out.println(LocalActor.<String>get(till));
        }
    }
}
