package dev.weft.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;

/** A self-signed certificate, by default for 127.0.0.1, and its key, in every form of file. */
public record Certificates(Path store, Path certificate, Path key) {
    public static final String PASSWORD = "changeit";

    public static Certificates make(Path folder, String name)
            throws IOException, GeneralSecurityException, InterruptedException {
        return make(folder, name, "ip:127.0.0.1");
    }

    public static Certificates make(Path folder, String name, String hosts)
            throws IOException, GeneralSecurityException, InterruptedException {
        Path store = folder.resolve(name + ".p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-J-XX:TieredStopAtLevel=1",
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-alias",
                        name,
                        "-dname",
                        "CN=" + name,
                        "-ext",
                        "san=" + hosts,
                        "-storepass",
                        PASSWORD,
                        "-keystore",
                        store.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        assertThat(keytool.waitFor()).as(output).isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
        return new Certificates(
                store,
                pem(
                        folder.resolve(name + ".crt"),
                        "CERTIFICATE",
                        keys.getCertificate(name).getEncoded()),
                pem(
                        folder.resolve(name + ".key"),
                        "PRIVATE KEY",
                        keys.getKey(name, PASSWORD.toCharArray()).getEncoded()));
    }

    /** With the preamble that OpenSSL writes, and the line ends of Windows. */
    private static Path pem(Path file, String label, byte[] content) throws IOException {
        return Files.writeString(
                file,
                "Bag Attributes\r\n-----BEGIN " + label + "-----\r\n"
                        + Base64.getMimeEncoder().encodeToString(content) + "\r\n-----END " + label + "-----\r\n");
    }

    Tls pemTrusting(Certificates peer) throws IOException {
        return Tls.pem(certificate, key, peer.certificate);
    }

    public Tls pkcs12Trusting(Certificates peer) throws IOException {
        return Tls.pkcs12(store, PASSWORD, peer.store, PASSWORD);
    }
}
