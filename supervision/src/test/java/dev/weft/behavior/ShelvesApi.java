package dev.weft.behavior;

import dev.weft.fiber.Strand;
import dev.weft.fiber.Suspendable;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;

/** Every kind of method that a proxy must carry. */
interface ShelvesApi extends Echo<String>, IntSupplier {
    @Suspendable
    interface Marked extends ShelvesApi {
        List<String> CONSTANT = List.of("made by the interface's own initialiser");

        /** Waits in no implementation, so only the mark says that its callers do. */
        default String own() {
            return Strand.current().name();
        }
    }

    static int notForwarded() {
        return 1;
    }

    int add(int amount);

    long add(long high, int low);

    void clear();

    @Cast
    void addLater(CompletableFuture<Integer> amount) throws Exception;

    @Override
    String echo(String value);

    String mix(boolean z, byte b, char c, short s, int i, long j, float f, double d, int[] array, String... rest);

    double half(float value);

    char initial(String word);

    default String where() {
        return Strand.current().name();
    }

    default String overridden() {
        return "the interface's";
    }

    void declaresSome(Exception thrown) throws IOException, NumberFormatException;

    void declaresAll(Throwable thrown) throws Exception;

    @Override
    String toString();
}
