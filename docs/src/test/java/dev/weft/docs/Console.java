package dev.weft.docs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Stands in for the terminal of a program's {@code main}. Its input ends when it is closed. */
public final class Console implements AutoCloseable {
    private final PrintStream out = System.out;
    private final InputStream in = System.in;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final CompletableFuture<Integer> endOfInput = new CompletableFuture<>();

    public Console() {
        System.setOut(new PrintStream(printed, true, UTF_8));
        System.setIn(new InputStream() {
            @Override
            public int read() {
                return endOfInput.join();
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                return read();
            }
        });
    }

    /** The whole lines that have been printed so far. */
    public List<String> lines() {
        String text = printed.toString(UTF_8);
        return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    }

    @Override
    public void close() {
        endOfInput.complete(-1);
        System.setOut(out);
        System.setIn(in);
    }
}
