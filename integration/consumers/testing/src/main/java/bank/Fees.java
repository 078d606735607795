package bank;

import dev.weft.fiber.Fiber;

public class Fees {
    public int on(int amount) throws InterruptedException {
        Fiber.sleep(20);
        return amount / 10;
    }
}
