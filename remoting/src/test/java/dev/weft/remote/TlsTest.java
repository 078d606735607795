package dev.weft.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ActorRef;
import java.net.ConnectException;
import java.net.InetAddress;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest extends RemoteSuite {
    private static Certificates one;
    private static Certificates two;

    @BeforeAll
    static void makeCertificates(@TempDir Path folder) throws Exception {
        one = Certificates.make(folder, "one");
        two = Certificates.make(folder, "two");
    }

    private Site site(Tls tls) throws Exception {
        return site(builder -> builder.tls(tls));
    }

    private static void assertRefused(Site dialler, Site acceptor, String reason) {
        assertThatThrownBy(() -> dialler.node.connect(acceptor.node.address(), LONG))
                .isInstanceOf(ConnectException.class)
                .hasMessageContainingAll(acceptor.node.address().toString(), reason);
        assertThat(acceptor.node.peers()).isEmpty();
    }

    @Test
    void nodesWithPemAndPkcs12FilesTalkEitherWay() throws Exception {
        for (boolean pemDials : new boolean[] {true, false}) {
            Site pem = site(one.pemTrusting(two));
            Site pkcs12 = site(two.pkcs12Trusting(one));
            ActorRef<Object> far = pemDials
                    ? pem.refTo(pkcs12, pkcs12.probe().ref())
                    : pkcs12.refTo(pem, pem.probe().ref());
            assertThat((byte[]) echo(far, new byte[200_000])).hasSize(200_000);
        }
    }

    @Test
    void eachEndChecksTheOthersCertificate() throws Exception {
        Site trusting = site(one.pemTrusting(two));
        Site wary = site(two.pemTrusting(two));
        assertRefused(wary, trusting, "SSLHandshakeException");
        assertRefused(trusting, wary, "cannot be reached");
        until(() -> !log.messages("was not admitted: javax.net.ssl.SSLHandshakeException")
                .isEmpty());
    }

    @Test
    void theCertificateMustNameTheHostThatIsDialled() throws Exception {
        Site a = site(one.pemTrusting(two));
        Site b = site(two.pemTrusting(one));
        assertThatThrownBy(() -> a.node.connect(new NodeAddress("localhost", b.node.boundPort()), LONG))
                .isInstanceOf(ConnectException.class)
                .hasMessageContaining("matching localhost");
    }

    @Test
    void aNodeWithoutTlsIsToldWhyItFails() throws Exception {
        Site secure = site(one.pemTrusting(one));
        Site plain = site();
        assertRefused(plain, secure, "TLS");
        assertRefused(secure, plain, "TLS");
    }

    @Test
    void aBadFileIsNamed() {
        Path missing = one.key().resolveSibling("missing");
        String password = Certificates.PASSWORD;
        assertThatIOException()
                .isThrownBy(() -> Tls.pem(one.certificate(), missing, two.certificate()))
                .withMessageContaining(missing.toString());
        assertThatIOException()
                .isThrownBy(() -> Tls.pem(one.certificate(), one.key(), two.key()))
                .withMessageContaining(two.key().toString());
        assertThatIOException()
                .isThrownBy(() -> Tls.pkcs12(one.store(), "wrong", two.store(), password))
                .withMessageContainingAll(one.store().toString(), "password");
        assertThatIOException()
                .isThrownBy(() -> Tls.pkcs12(one.store(), password, two.certificate(), password))
                .withMessageContaining(two.certificate().toString());
    }

    /** Only the check is called, so nothing listens beyond loopback. */
    @Test
    void listeningBeyondLoopbackNeedsTlsOrTheUsersWord() throws Exception {
        InetAddress everywhere = InetAddress.getByAddress(new byte[4]);
        Site site = site();
        assertThatIllegalStateException()
                .isThrownBy(() ->
                        Node.builder(site.system).secret("sixteen characters").checkSafeOn(everywhere))
                .withMessageContainingAll("0.0.0.0", "tls(", "allowPlaintext()");
        assertThatIllegalStateException()
                .isThrownBy(() -> Node.builder(site.system).allowPlaintext().checkSafeOn(everywhere))
                .withMessageContaining("advertise(");
        Node.builder(site.system).allowPlaintext().advertise("localhost", 0).checkSafeOn(everywhere);
        Node.builder(site.system)
                .tls(one.pemTrusting(one))
                .advertise("localhost", 0)
                .checkSafeOn(everywhere);
    }
}
