package greeter;

import dev.weft.fiber.Fiber;
import jakarta.annotation.PreDestroy;
import java.util.concurrent.atomic.LongAdder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Stands for a database, which must stay open for as long as an actor uses it. */
@Component
class GuestBook {
    private static final Logger LOG = LoggerFactory.getLogger(GuestBook.class);

    private final LongAdder entries = new LongAdder();

    void sign(String name) throws InterruptedException {
        Fiber.sleep(20);
        entries.increment();
    }

    @PreDestroy
    void close() {
        LOG.info("The guest book is closed with {} entries", entries);
    }
}
