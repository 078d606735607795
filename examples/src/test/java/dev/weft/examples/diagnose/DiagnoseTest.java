package dev.weft.examples.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.LogCapture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DiagnoseTest {
    @RegisterExtension
    final LogCapture log = new LogCapture();

    @Test
    void oneShortPageShowsAllFourFaults() throws InterruptedException {
        assertThat(Diagnose.run().toString())
                .contains("Deadlock: \"shop/orders\" waits for a reply from actor \"shop/billing\"")
                .containsPattern("Fullest mailboxes: \"shop/mailer\" \\d{3} of 1,000")
                .contains("Most restarts: \"shop/prices\"", "the price list is empty")
                .contains("Holding a thread: \"shop/audit\" pinned")
                .contains("like \"Faults$Visitor#")
                .matches(text -> text.lines().count() < 60, "is short");
    }
}
