package dev.weft.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.remote.Certificates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Map;
import org.apache.zookeeper.server.NettyServerCnxnFactory;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.auth.ProviderRegistry;
import org.apache.zookeeper.server.auth.X509AuthenticationProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest extends ClusterSuite {
    /** A server takes its certificates from system properties. It has not the client's key, so they cannot serve the client. */
    private String startSecureServer(Path data, Certificates own, Certificates client) throws Exception {
        Map.of("keyStore", own.store(), "trustStore", pemOf(client)).forEach((store, file) -> {
            setUntilEnd("zookeeper.ssl." + store + ".location", file.toString());
            setUntilEnd("zookeeper.ssl." + store + ".password", Certificates.PASSWORD);
        });
        setUntilEnd("zookeeper.serverCnxnFactory", NettyServerCnxnFactory.class.getName());
        setUntilEnd("zookeeper.authProvider.x509", X509AuthenticationProvider.class.getName());
        ProviderRegistry.addOrUpdateProvider("zookeeper.authProvider.x509");
        return startServer(ServerCnxnFactory.createFactory(), data, true);
    }

    private static Path pemOf(Certificates peer) throws IOException {
        Path certificate = peer.certificate();
        return Files.copy(
                certificate,
                certificate.resolveSibling(certificate.getFileName() + ".pem"),
                StandardCopyOption.REPLACE_EXISTING);
    }

    private void setUntilEnd(String property, String value) {
        System.setProperty(property, value);
        closeLater(() -> System.clearProperty(property));
    }

    @Test
    void joinsOverTlsWithTheRightCertificateOnly(@TempDir Path folder) throws Exception {
        Certificates server = Certificates.make(folder, "server", "ip:127.0.0.1,dns:localhost");
        Certificates client = Certificates.make(folder, "client", "ip:127.0.0.1,dns:localhost");
        String connectString = startSecureServer(folder, server, client);
        Path trust = pemOf(server);
        Site trusted = site("trusted");
        Site stranger = site("stranger");
        trusted.connectString = connectString;
        stranger.connectString = connectString;

        trusted.join(builder -> builder.tls(client.store(), trust, Certificates.PASSWORD));

        assertThat(trusted.where("key").node()).isEqualTo("trusted");
        assertThatThrownBy(() -> stranger.join(builder -> builder.tls(server.store(), trust, Certificates.PASSWORD)
                        .joinTimeout(Duration.ofSeconds(1))))
                .isInstanceOf(ClusterException.class)
                .hasMessageContaining("TLS");
        assertThatThrownBy(() -> stranger.join(builder -> builder.tls(client.store(), trust, "wrong")))
                .hasMessageContaining("password");
    }
}
