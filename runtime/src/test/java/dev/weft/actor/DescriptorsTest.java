package dev.weft.actor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fiber.SchedulerConfig;
import dev.weft.fiber.Strand;
import dev.weft.io.Framing;
import dev.weft.io.TcpListener;
import dev.weft.io.TcpSocket;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no ulimit")
class DescriptorsTest {
    /** Runs in a JVM of its own, and uses up all its descriptors. */
    static final class Starved extends BasicActor<Object, Void> {
        private static final Framing<String> LINES = Framing.lines(16);
        private static final int FAILURES = 5;

        @Override
        protected Void doRun() throws Exception {
            TcpListener listener = TcpListener.bind(system(), 0);
            TcpSocket early = TcpSocket.connect(system(), listener.localAddress(), ActorSuite.LONG);
            TcpSocket served = listener.accept();
            ThreadMXBean threads = ManagementFactory.getThreadMXBean();
            long dispatcher = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().contains("-io-"))
                    .findAny()
                    .orElseThrow()
                    .getId();
            exercise(early, served); // from folders, unlike jars, loading a class takes a descriptor
            try (Socket late = new Socket()) {
                late.connect(listener.localAddress());
                List<SocketChannel> hoard = hoard();
                long cpu = threads.getThreadCpuTime(dispatcher);
                long began = System.nanoTime();
                IOException last = null;
                for (int i = 0; i < FAILURES; i++) {
                    last = failureOf(listener);
                }
                long passed = System.nanoTime() - began;
                System.out.println(last);
                System.out.println("paced " + (passed >= (FAILURES - 1) * 50_000_000L));
                System.out.println("spun " + (threads.getThreadCpuTime(dispatcher) - cpu > passed / 4));
                try {
                    TcpSocket.connect(system(), listener.localAddress(), ActorSuite.LONG);
                } catch (IOException e) {
                    System.out.println(e);
                }
                System.out.println(exercise(early, served));
                for (SocketChannel channel : hoard) {
                    channel.close();
                }
                System.out.println(
                        "accepted " + listener.accept().remoteAddress().equals(late.getLocalSocketAddress()));
            }
            return null;
        }

        private static IOException failureOf(TcpListener listener) throws InterruptedException {
            try {
                throw new AssertionError("accepted " + listener.accept());
            } catch (IOException e) {
                return e;
            }
        }

        private static String exercise(TcpSocket from, TcpSocket to) throws Exception {
            Strand.sleep(Duration.ofMillis(1));
            from.write(LINES, "still served");
            return to.read(LINES);
        }

        private static List<SocketChannel> hoard() {
            List<SocketChannel> hoard = new ArrayList<>();
            try {
                while (true) {
                    hoard.add(SocketChannel.open());
                }
            } catch (IOException none) {
                return hoard;
            }
        }

        public static void main(String[] args) throws Exception {
            // On a busy machine its first turn, which loads many classes, would be reported as stuck.
            SchedulerConfig patient = SchedulerConfig.defaults().withStuckWarning(ActorSuite.LONG);
            try (ActorSystem system =
                    ActorSystem.builder("starved").scheduler(patient).build()) {
                Starved actor = new Starved();
                system.spawn(actor);
                actor.join();
            }
        }
    }

    @Test
    void runningOutIsAnErrorForTheCallerAndNothingSpinsOrDies() throws Exception {
        Process starved = new ProcessBuilder(
                        "sh",
                        "-c",
                        "ulimit -n 200 && exec \"$@\"",
                        "sh",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:-UseContainerSupport", // or the JVM opens and closes files of its own meanwhile
                        "-XX:+IgnoreUnrecognizedVMOptions",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Starved.class.getName())
                .redirectErrorStream(true)
                .start();
        try (BufferedReader out = starved.inputReader(UTF_8)) {
            assertThat(out.lines().map(line -> line.replaceAll(":\\d+ ", ":PORT ")))
                    .containsExactly(
                            "java.net.SocketException: Accepting on 127.0.0.1:PORT failed: Too many open files",
                            "paced true",
                            "spun false",
                            "java.net.SocketException: Connecting to 127.0.0.1:PORT failed: Too many open files",
                            "still served",
                            "accepted true");
            assertThat(starved.waitFor()).isZero();
        } finally {
            starved.destroyForcibly();
        }
    }
}
