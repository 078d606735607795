package dev.weft.io;

import dev.weft.fiber.Fiber;
import dev.weft.fiber.Suspendable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;

/** The I/O that no selector can wait for. Each call goes through {@link Fiber#blocking}, as any other such call can. */
public final class Io {
    private Io() {}

    /** As {@link Files#readAllBytes}. */
    public static byte[] readFile(Path file) throws IOException, InterruptedException {
        return blocking(() -> Files.readAllBytes(file));
    }

    /** As {@link Files#write(Path, byte[], OpenOption...)}. */
    public static void writeFile(Path file, byte[] bytes, OpenOption... options)
            throws IOException, InterruptedException {
        blocking(() -> Files.write(file, bytes, options));
    }

    /**
     * As {@link InetAddress#getAllByName}.
     *
     * @throws UnknownHostException if the name has no address
     */
    public static List<InetAddress> lookup(String host) throws IOException, InterruptedException {
        return blocking(() -> List.of(InetAddress.getAllByName(host)));
    }

    static InetSocketAddress resolve(InetSocketAddress address) throws IOException, InterruptedException {
        return address.isUnresolved()
                ? new InetSocketAddress(lookup(address.getHostString()).get(0), address.getPort())
                : address;
    }

    @Suspendable
    private static <T> T blocking(Callable<T> call) throws IOException, InterruptedException {
        try {
            return Fiber.blocking(call);
        } catch (IOException | InterruptedException | RuntimeException e) {
            throw e;
        } catch (Exception undeclared) {
            throw new IOException(undeclared);
        }
    }
}
