package dev.weft.examples.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.weft.fiber.Fiber;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/**
 * Stands in for a database that all nodes share, with a file for each row. A row remembers the highest token that has read or
 * written it, and refuses a lower one. In SQL: {@code UPDATE t SET token = :token, ... WHERE key = :key AND token <= :token}.
 */
record Store(Path folder, String table) {
    record Row(long payday, long balance) {}

    static final class FencedException extends IOException {
        private static final long serialVersionUID = 1;

        FencedException(long token, long highest) {
            super("token " + token + " is below " + highest);
        }
    }

    /** Shuts out every earlier owner too, who could otherwise still write behind this one's back. */
    Row load(String key, long token) throws Exception {
        return Fiber.blocking(() -> update(key, token, same -> same));
    }

    void save(String key, long token, Row row) throws Exception {
        Fiber.blocking(() -> update(key, token, old -> row));
    }

    private Row update(String key, long token, UnaryOperator<Row> change) throws IOException {
        Path path = folder.resolve(table + "-" + URLEncoder.encode(key, UTF_8));
        try (FileChannel file = FileChannel.open(path, CREATE, READ, WRITE)) {
            file.lock(); // until the file is closed, so that the check and the write are one step
            ByteBuffer bytes = ByteBuffer.allocate(3 * Long.BYTES);
            file.read(bytes, 0);
            long highest = bytes.clear().getLong();
            if (token < highest) {
                throw new FencedException(token, highest);
            }
            Row row = change.apply(new Row(bytes.getLong(), bytes.getLong()));
            file.write(
                    bytes.clear()
                            .putLong(token)
                            .putLong(row.payday)
                            .putLong(row.balance)
                            .flip(),
                    0);
            return row;
        }
    }
}
