package bank;

import dev.weft.fiber.Fiber;

public class Rates {
    public int of(String currency) throws InterruptedException {
        Fiber.sleep(20);
        if (currency.equals("EUR")) {
            return 2;
        }
        throw new IllegalArgumentException("no rate for " + currency);
    }
}
