package dev.weft.examples.shop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.examples.shop.Ledger.Fate;
import dev.weft.testing.LogCapture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ShopTest {
    @RegisterExtension
    final LogCapture log = new LogCapture();

    @Test
    void accountsForEveryOrderOnFibers() throws InterruptedException {
        Ledger ledger = Shop.run();

        assertThat(ledger.balances()).isTrue();
        // 100 multiples of 997, of which two are gifts; and the order that tears the paper.
        assertThat(ledger.total(Fate.LOST_IN_A_CRASH)).isEqualTo(99);
        assertThat(ledger.total(Fate.DEAD_LETTER)).isEqualTo(200);
        assertThat(log.messages("crashed").stream()
                        .mapToInt(ShopTest::crashesIn)
                        .sum())
                .isEqualTo(99);
        assertThat(log.messages("gives up")).isNotEmpty().allMatch(line -> line.contains("shop/warehouse/packing"));
        assertThat(log.messages("pinned")).isEmpty();
        assertThat(log.messages("not woven")).isEmpty();
    }

    /** The log counts the crashes that are past its limit. */
    private static int crashesIn(String entry) {
        int count = entry.indexOf(" more like this were not logged");
        return count < 0 ? 1 : Integer.parseInt(entry.substring(0, count));
    }

    @Test
    void aDoubleEntryDoesNotHideAMissingOne() {
        Ledger ledger = new Ledger(2);
        ledger.enter(new Order(1), Fate.HANDLED);
        ledger.enter(new Order(1), Fate.DEAD_LETTER);

        assertThat(ledger.balances()).isFalse();
    }
}
