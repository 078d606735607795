package dev.weft.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ActorSystem;
import dev.weft.actor.ActorSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Set;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.Test;

class JmxTest extends OperationsSuite {
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

    private Set<ObjectName> registered() throws Exception {
        return server.queryNames(new ObjectName("dev.weft:*"), null);
    }

    @Test
    void showsASystemOnRequestUnderAnyNameUntilItCloses() throws Exception {
        assertThat(registered()).isEmpty();
        use(ActorSystem.builder(HOSTILE).jmx());
        ping(spawn("till"));
        ping(spawn("shelf"));

        ObjectName name = registered().iterator().next();
        ActorSystemMXBean bean = JMX.newMXBeanProxy(server, name, ActorSystemMXBean.class);

        assertThat(ObjectName.unquote(name.getKeyProperty("name"))).isEqualTo(HOSTILE);
        assertThat(((CompositeData) server.getAttribute(name, "Total")).get("messages"))
                .isEqualTo(2L);
        assertThat(bean.getNamed()).isEqualTo(system.statistics().named()).hasSize(2);
        assertThat(bean.getSchedulers()).hasSize(1);
        assertThat(bean.getIo()).isEmpty();
        assertThat(bean.getPeers()).isEmpty();
        assertThat(bean.dump()).contains("\"till\"", "\"shelf\"");
        assertThat(bean.dumpMatching("till")).contains("\"till\"").doesNotContain("\"shelf\"");
        assertThat(bean.dumpAsMermaid()).startsWith("flowchart").contains("till");

        system.close();
        assertThat(registered()).isEmpty();
    }

    @Test
    void refusesASecondSystemOfTheSameNameAndKeepsTheFirst() throws Exception {
        use(ActorSystem.builder("twin").jmx());

        assertThatThrownBy(() -> ActorSystem.builder("twin").jmx().build())
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("JMX already shows a system \"twin\"");
        assertThat(registered()).hasSize(1);
    }
}
