package dev.weft.cluster.chaos;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.weft.remote.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Three ZooKeeper servers on loopback, each in a JVM of its own. They keep their data when they are killed. */
final class Ensemble implements AutoCloseable {
    private static final int SIZE = 3;

    /** Nothing is forced to the disk, since the machine outlives each kill. */
    private static final String SETTINGS = """
            tickTime=200
            initLimit=50
            syncLimit=25
            forceSync=no
            preAllocSize=1024
            maxClientCnxns=0
            admin.enableServer=false
            clientPortAddress=127.0.0.1
            """;

    final List<Integer> clientPorts = new ArrayList<>();

    private final Path folder;
    private final Path hosts;
    private final Map<Integer, Child> running = new HashMap<>();
    private int starts;

    Ensemble(Path folder, Ports ports) throws IOException {
        this.folder = folder;
        hosts = Files.writeString(folder.resolve("hosts"), "127.0.0.1 localhost\n");
        StringBuilder shared = new StringBuilder(SETTINGS);
        for (int server = 0; server < SIZE; server++) {
            shared.append("server.%d=127.0.0.1:%d:%d\n".formatted(server, ports.reserve(), ports.reserve()));
            clientPorts.add(ports.reserve());
        }
        for (int server = 0; server < SIZE; server++) {
            Path data = Files.createDirectory(folder.resolve("server" + server));
            Files.writeString(data.resolve("myid"), Integer.toString(server));
            Files.writeString(
                    settingsOf(server), shared + "dataDir=" + data + "\nclientPort=" + clientPorts.get(server));
        }
    }

    private Path settingsOf(int server) {
        return folder.resolve("server" + server + ".cfg");
    }

    /** Starts those that are down, and waits until all serve. */
    void start() throws IOException {
        for (int server = 0; server < SIZE; server++) {
            if (!running.containsKey(server)) {
                Path log = folder.resolve("server" + server + "-" + ++starts + ".log");
                running.put(server, new Child(log, hosts, ServerMain.class, settingsOf(server)));
            }
        }
        Stage.await("the ensemble serves")
                .until(() -> inMode("leader").size() == 1 && inMode("follower").size() == SIZE - 1);
    }

    void killLeader() {
        List<Integer> leaders = Stage.await("there is a leader").until(() -> inMode("leader"), all -> all.size() == 1);
        running.remove(leaders.get(0)).kill();
    }

    void killAll() {
        running.values().forEach(Child::kill);
        running.clear();
    }

    private List<Integer> inMode(String mode) {
        return running.keySet().stream()
                .filter(server -> describe(server).contains("Mode: " + mode))
                .toList();
    }

    private String describe(int server) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), clientPorts.get(server))) {
            socket.setSoTimeout(1_000);
            socket.getOutputStream().write("srvr".getBytes(US_ASCII));
            return new String(socket.getInputStream().readAllBytes(), US_ASCII);
        } catch (IOException notYet) {
            return "";
        }
    }

    @Override
    public void close() {
        killAll();
    }
}
