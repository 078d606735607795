package dev.weft.bench.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.actor.ActorSystem;
import dev.weft.bench.weft.WeftEcho;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * The program behind {@code benchmarks/run connections}. Clients in a second JVM each have a large message echoed and
 * fall silent, the server is weighed, and then each shows that it is still served.
 */
final class Connections {
    private static final int MESSAGE_BYTES = 16 << 10;

    private Connections() {}

    public static void main(String[] args) throws Exception {
        int count = args.length == 0 ? 10_000 : Integer.parseInt(args[0]);
        try (ActorSystem system = ActorSystem.create("connections")) {
            Process clients = Jvm.launch(Clients.class, WeftEcho.start(system).getPort() + "x" + count);
            try (BufferedReader from = clients.inputReader(UTF_8);
                    PrintWriter to = new PrintWriter(clients.outputWriter(UTF_8), true)) {
                expect(from, "ready");
                long heap = liveHeap();
                long direct = directMemory();
                double cpuBefore = settledCpu();
                to.println();
                expect(from, "silent");
                System.out.printf(
                        Locale.ROOT,
                        "%d idle connections: %d bytes of heap each, with its actor; %d bytes of direct memory in all;"
                                + " %.1f%% of a processor, against %.1f%% with none%n",
                        count,
                        (liveHeap() - heap) / count,
                        directMemory() - direct,
                        settledCpu(),
                        cpuBefore);
                to.println();
                expect(from, "served");
            } finally {
                clients.destroy();
            }
        }
    }

    private static void expect(BufferedReader from, String word) throws IOException {
        if (!word.equals(from.readLine())) {
            throw new IllegalStateException("The clients failed before they were " + word);
        }
    }

    private static double settledCpu() throws InterruptedException {
        Thread.sleep(1_000);
        return Jvm.cpuWhileAsleep(Duration.ofSeconds(5));
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static long directMemory() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
    }

    static final class Clients {
        private Clients() {}

        /** Takes {@code PORTxCOUNT}. */
        public static void main(String[] args) throws IOException {
            int[] numbers = Arrays.stream(args[0].split("x"))
                    .mapToInt(Integer::parseInt)
                    .toArray();
            List<Socket> sockets = new ArrayList<>();
            report("ready");
            for (int i = 0; i < numbers[1]; i++) {
                sockets.add(new Socket(InetAddress.getLoopbackAddress(), numbers[0]));
                echo(sockets.get(i));
            }
            report("silent");
            for (Socket socket : sockets) {
                echo(socket);
                socket.close();
            }
            report("served");
        }

        private static void report(String word) throws IOException {
            System.out.println(word);
            if (System.in.read() < 0) {
                System.exit(0);
            }
        }

        private static void echo(Socket socket) throws IOException {
            byte[] message = new byte[MESSAGE_BYTES];
            Arrays.fill(message, (byte) socket.getLocalPort());
            socket.getOutputStream().write(message);
            if (!Arrays.equals(socket.getInputStream().readNBytes(message.length), message)) {
                throw new IOException("A wrong echo");
            }
        }
    }
}
