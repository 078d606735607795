package prices;

import dev.weft.fiber.Fiber;

public class Prices {
    /** Waits, and so suspends its callers in the other module. */
    public int of(String item) throws InterruptedException {
        Fiber.sleep(20);
        return 100 * item.length();
    }

    public int taxPercent() throws InterruptedException {
        return 10;
    }
}
