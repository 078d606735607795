package bank;

import dev.weft.actor.BasicActor;
import dev.weft.fiber.Strand;

/** Changes one amount, and ends with a receipt. */
public class Teller extends BasicActor<Integer, String> {
    private final Rates rates = new Rates();
    private final Fees fees;

    public Teller(Fees fees) {
        this.fees = fees;
    }

    @Override
    protected String doRun() throws InterruptedException {
        int amount = receive();
        int paid = amount * rates.of("EUR") - fees.on(amount);
        return "paid " + paid + ", on a fiber: " + Strand.current().isFiber();
    }
}
