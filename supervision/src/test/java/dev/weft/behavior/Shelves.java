package dev.weft.behavior;

import dev.weft.fiber.Fiber;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One implementation of two interfaces that differ only in the mark. It waits only if it is told to. */
final class Shelves implements ShelvesApi.Marked {
    private final boolean waits;
    private int count;

    Shelves(boolean waits) {
        this.waits = waits;
    }

    private void work() {
        if (waits) {
            BehaviorSuite.pause();
        }
    }

    @Override
    public int add(int amount) {
        work();
        count += amount;
        return count;
    }

    @Override
    public long add(long high, int low) {
        work();
        return high + low;
    }

    @Override
    public int getAsInt() {
        work();
        return count;
    }

    @Override
    public void clear() {
        work();
        count = 0;
    }

    @Override
    public void addLater(CompletableFuture<Integer> amount) throws Exception {
        add(Fiber.await(amount));
    }

    @Override
    public String echo(String value) {
        work();
        return value;
    }

    @Override
    public String mix(
            boolean z, byte b, char c, short s, int i, long j, float f, double d, int[] array, String... rest) {
        work();
        return List.of(z, b, c, s, i, j, f, d, Arrays.toString(array), Arrays.toString(rest))
                .toString();
    }

    @Override
    public double half(float value) {
        work();
        return value / 2;
    }

    @Override
    public char initial(String word) {
        work();
        return word.charAt(0);
    }

    @Override
    public String overridden() {
        return "the implementation's";
    }

    @Override
    public void declaresSome(Exception thrown) throws IOException {
        work();
        if (thrown instanceof IOException checked) {
            throw checked;
        }
        throw (RuntimeException) thrown;
    }

    @Override
    public void declaresAll(Throwable thrown) throws Exception {
        work();
        if (thrown instanceof Error error) {
            throw error;
        }
        throw (Exception) thrown;
    }
}
