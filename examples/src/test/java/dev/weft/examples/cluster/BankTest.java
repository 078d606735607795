package dev.weft.examples.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.weft.examples.cluster.Store.Row;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BankTest {
    @Test
    void everyAccountIsPaidThoughABranchIsKilled() {
        assertThatNoException().isThrownBy(() -> Bank.main(new String[] {"300"}));
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void aLoadShutsOutTheEarlierOwner(@TempDir Path folder) throws Exception {
        Store store = new Store(folder, "rows");
        store.save("../a", 5, new Row(1, 100));
        assertThat(store.load("../a", 6)).isEqualTo(new Row(1, 100));
        assertThatExceptionOfType(Store.FencedException.class).isThrownBy(() -> store.save("../a", 5, new Row(2, 0)));
        assertThat(store.load("../a", 6)).isEqualTo(new Row(1, 100));
    }
}
