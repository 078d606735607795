package dev.weft.bench.zookeeper;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.zookeeper.server.DataTreeMXBean;
import org.apache.zookeeper.server.ServerMetrics;
import org.apache.zookeeper.server.ZooKeeperServerMXBean;

/** What the ZooKeeper server in this JVM has counted so far, and what it holds now. */
record Counts(long requests, long transactions, long bytesSent, int znodes, int watches, long dataBytes) {
    static Counts read(int port) throws JMException {
        MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
        String name = "org.apache.ZooKeeperService:name0=StandaloneServer_port" + port;
        ZooKeeperServerMXBean server = JMX.newMXBeanProxy(beans, new ObjectName(name), ZooKeeperServerMXBean.class);
        DataTreeMXBean tree =
                JMX.newMXBeanProxy(beans, new ObjectName(name + ",name1=InMemoryDataTree"), DataTreeMXBean.class);
        ServerMetrics metrics = ServerMetrics.getMetrics();
        return new Counts(
                server.getPacketsReceived(),
                Long.decode(tree.getLastZxid()),
                metrics.RESPONSE_BYTES.get() + metrics.WATCH_BYTES.get(),
                tree.getNodeCount(),
                tree.getWatchCount(),
                tree.approximateDataSize());
    }
}
