package dev.weft.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.fiber.internal.Log;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.api.ACLProvider;
import org.apache.curator.retry.RetryNTimes;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.data.ACL;
import org.jspecify.annotations.Nullable;

/**
 * How a node reaches its ensemble.
 *
 * @param digest {@code user:password}
 */
record Access(
        String connectString,
        Duration lease,
        Duration joinTimeout,
        @Nullable String digest,
        List<ACL> acl,
        Map<String, String> properties) {
    /** Closing is the one request that waits on a thread. With a silent server it would take the whole lease. */
    private static final String CLOSE_MILLIS = "2000";

    /** It does not retry, since only the caller knows whether an operation may be repeated. */
    CuratorFramework newClient() {
        ZKClientConfig config = new ZKClientConfig();
        config.setProperty(ZKClientConfig.ZOOKEEPER_REQUEST_TIMEOUT, CLOSE_MILLIS);
        properties.forEach(config::setProperty);
        CuratorFrameworkFactory.Builder builder = CuratorFrameworkFactory.builder()
                .connectString(connectString)
                .ensembleTracker(false) // the servers' own names for each other may not be good from here
                .sessionTimeoutMs((int) lease.toMillis())
                .connectionTimeoutMs((int) lease.toMillis())
                .retryPolicy(new RetryNTimes(0, 0))
                .zkClientConfig(config)
                .aclProvider(new ACLProvider() {
                    @Override
                    public List<ACL> getDefaultAcl() {
                        return new ArrayList<>(acl); // ZooKeeper asks it whether it contains null
                    }

                    @Override
                    public List<ACL> getAclForPath(String path) {
                        return getDefaultAcl();
                    }
                });
        return (digest == null ? builder : builder.authorization("digest", digest.getBytes(UTF_8))).build();
    }

    @Override
    public String toString() {
        return "ZooKeeper at " + Log.quote(connectString);
    }
}
