package dev.weft.supervision;

import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;

/** A worker whose {@code init()} says that it has begun, and waits for the suite's gate. */
final class Slow extends Worker {
    private final TreeSuite suite;

    Slow(TreeSuite suite, String name) {
        super(suite, name, MailboxConfig.unbounded());
        this.suite = suite;
    }

    @Override
    protected void init() throws Exception {
        suite.events.add("?" + name);
        Fiber.await(suite.gate);
        super.init();
    }
}
