package dev.weft.remote;

import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import java.util.function.UnaryOperator;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * A node's certificate and key, and the certificates that it trusts. Connections use TLS 1.3, and both ends must show a
 * trusted certificate. The one that is dialled must also name the host that was dialled. Immutable: the files
 * are read once, on the calling thread.
 */
public final class Tls {
    final SslContext server;
    final SslContext client;

    private Tls(SslContextBuilder forServer, SslContextBuilder forClient, UnaryOperator<SslContextBuilder> trust)
            throws IOException {
        server = build(trust.apply(forServer).clientAuth(ClientAuth.REQUIRE));
        client = build(trust.apply(forClient).endpointIdentificationAlgorithm("HTTPS"));
    }

    private static SslContext build(SslContextBuilder builder) throws IOException {
        return builder.sslProvider(SslProvider.JDK).protocols("TLSv1.3").build();
    }

    /** As {@link #pem(Path, Path, String, Path)}, for a key that is not encrypted. */
    public static Tls pem(Path certificates, Path key, Path trusted) throws IOException {
        return pem(certificates, key, null, trusted);
    }

    /**
     * Reads PEM files.
     *
     * @param certificates the node's certificate, and then any that lead to a trusted one
     * @param key in the PKCS#8 form, which begins with {@code BEGIN PRIVATE KEY} or {@code BEGIN ENCRYPTED PRIVATE KEY}
     * @throws IOException if a file cannot be read, or does not hold what it should
     */
    public static Tls pem(Path certificates, Path key, @Nullable String keyPassword, Path trusted) throws IOException {
        try {
            return new Tls(
                    SslContextBuilder.forServer(certificates.toFile(), key.toFile(), keyPassword),
                    SslContextBuilder.forClient().keyManager(certificates.toFile(), key.toFile(), keyPassword),
                    builder -> builder.trustManager(trusted.toFile()));
        } catch (IllegalArgumentException bad) {
            throw new IOException(bad.getMessage() + " (" + bad.getCause() + ")", bad);
        }
    }

    /**
     * Reads PKCS#12 files, which may be the same file.
     *
     * @throws IOException if a file cannot be read, its password is wrong, or it does not hold what it should
     */
    public static Tls pkcs12(Path keyStore, String keyStorePassword, Path trustStore, String trustStorePassword)
            throws IOException {
        try {
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(load(keyStore, keyStorePassword, true), keyStorePassword.toCharArray());
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(load(trustStore, trustStorePassword, false));
            return new Tls(
                    SslContextBuilder.forServer(keys),
                    SslContextBuilder.forClient().keyManager(keys),
                    builder -> builder.trustManager(trust));
        } catch (GeneralSecurityException bad) {
            throw new IOException("The key in " + keyStore + " cannot be used: " + bad.getMessage(), bad);
        }
    }

    private static KeyStore load(Path file, String password, boolean needsKey) throws IOException {
        try {
            KeyStore store = KeyStore.getInstance(file.toFile(), password.toCharArray());
            for (String alias : Collections.list(store.aliases())) {
                if (!needsKey || store.isKeyEntry(alias)) {
                    return store;
                }
            }
        } catch (IOException | GeneralSecurityException | IllegalArgumentException bad) {
            throw new IOException(file + " cannot be read as PKCS#12: " + bad.getMessage(), bad);
        }
        throw new IOException(file + " holds no " + (needsKey ? "private key" : "trusted certificate"));
    }
}
