package dev.weft.bench.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes a PKCS#12 store with a self-signed certificate for loopback, which both ends show and trust. */
public final class Keys {
    public static final String PASSWORD = "benchmark";

    private Keys() {}

    /** The file is deleted when this JVM ends. */
    public static Path make() throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("weft-benchmark");
        Path store = folder.resolve("keys.p12");
        folder.toFile().deleteOnExit();
        store.toFile().deleteOnExit();
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.addAll(
                List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=benchmark", "-ext", "san=ip:" + Ends.HOST));
        command.addAll(List.of("-keystore", store.toString(), "-storepass", PASSWORD));
        Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String said = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        if (keytool.waitFor() != 0) {
            throw new IOException("keytool failed: " + said);
        }
        return store;
    }
}
