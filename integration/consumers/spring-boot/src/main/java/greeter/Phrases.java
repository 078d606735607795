package greeter;

import dev.weft.fiber.Fiber;
import org.springframework.stereotype.Service;

/** Stands for a slow service. A bean may wait as an actor does, since it is woven too. */
@Service
class Phrases {
    void warmUp() throws InterruptedException {
        Fiber.sleep(20);
    }

    String greeting(String name) throws InterruptedException {
        Fiber.sleep(20);
        return "hello " + name;
    }
}
