package greeter;

import dev.weft.fiber.Fiber;
import org.springframework.stereotype.Service;

@Service
class Phrases {
    String greeting() throws InterruptedException {
        Fiber.sleep(20);
        return "hello";
    }
}
