package dev.weft.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.cluster.ClusterException.Reason;
import dev.weft.fiber.Fiber;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.api.BackgroundCallback;
import org.apache.curator.framework.api.CuratorEvent;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/**
 * ZooKeeper's operations as calls that suspend a fiber. Each is repeated across lost connections until {@link #end}, so each
 * may have taken effect before the attempt that answers. Safe to share.
 */
final class Keeper {
    private static final long PAUSE_MILLIS = 20;

    record Stored(String text, Stat stat) {}

    /** Sends a request, and does not wait. */
    interface Operation {
        void begin(BackgroundCallback onAnswer) throws Exception;
    }

    final CuratorFramework client;

    private final Access access;
    private final Set<CompletableFuture<CuratorEvent>> pending = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable ClusterException> ending = new AtomicReference<>();

    Keeper(Access access) {
        this.access = access;
        client = access.newClient();
    }

    /** False if there is such a node already. */
    boolean create(String path, String text, CreateMode mode) throws ClusterException, InterruptedException {
        Operation create =
                answer -> client.create().withMode(mode).inBackground(answer).forPath(path, text.getBytes(UTF_8));
        return isOk(call(create, Code.NODEEXISTS));
    }

    /** As {@link #create}, for an ephemeral node whose parent may be missing, and is then to go with its last child. */
    boolean createInContainer(String path, String text) throws ClusterException, InterruptedException {
        Operation create = answer -> client.create()
                .creatingParentContainersIfNeeded()
                .withMode(CreateMode.EPHEMERAL)
                .inBackground(answer)
                .forPath(path, text.getBytes(UTF_8));
        return isOk(call(create, Code.NODEEXISTS));
    }

    @Nullable
    Stored read(String path) throws ClusterException, InterruptedException {
        return stored(call(answer -> client.getData().inBackground(answer).forPath(path), Code.NONODE));
    }

    /** The watcher is set only if there is such a node. */
    @Nullable
    Stored read(String path, Watcher watcher) throws ClusterException, InterruptedException {
        return stored(call(
                answer -> client.getData()
                        .usingWatcher(watcher)
                        .inBackground(answer)
                        .forPath(path),
                Code.NONODE));
    }

    private static @Nullable Stored stored(CuratorEvent event) {
        byte[] data = event.getData(); // null too for a node that an operator has made with none
        return isOk(event) ? new Stored(data == null ? "" : new String(data, UTF_8), event.getStat()) : null;
    }

    /** Null if there is no such node. */
    @Nullable
    List<String> children(String path, @Nullable Watcher watcher) throws ClusterException, InterruptedException {
        Operation list = answer -> (watcher == null
                        ? client.getChildren()
                        : client.getChildren().usingWatcher(watcher))
                .inBackground(answer)
                .forPath(path);
        CuratorEvent event = call(list, Code.NONODE);
        return isOk(event) ? event.getChildren() : null;
    }

    /** Does nothing if the node has changed since it was read. */
    void replace(String path, Stored old, String text) throws ClusterException, InterruptedException {
        Operation write = answer -> client.setData()
                .withVersion(old.stat.getVersion())
                .inBackground(answer)
                .forPath(path, text.getBytes(UTF_8));
        call(write, Code.BADVERSION);
    }

    /** Deletes a node if it is this session's. A second attempt looks again, since the path may be another's by then. */
    void deleteOwn(String path, long session) throws ClusterException, InterruptedException {
        for (Stored found; (found = read(path)) != null && found.stat.getEphemeralOwner() == session; ) {
            if (attempt(answer -> client.delete().inBackground(answer).forPath(path), Code.NONODE) != null) {
                return;
            }
        }
    }

    /** Has the server catch up with the leader, so that the next read sees all that was done before. */
    void sync(String path) throws ClusterException, InterruptedException {
        call(answer -> client.sync().inBackground(answer).forPath(path), Code.OK);
    }

    private static boolean isOk(CuratorEvent event) {
        return event.getResultCode() == Code.OK.intValue();
    }

    private CuratorEvent call(Operation operation, Code alsoFine) throws ClusterException, InterruptedException {
        CuratorEvent event;
        while ((event = attempt(operation, alsoFine)) == null) {
            Fiber.sleep(PAUSE_MILLIS);
        }
        return event;
    }

    /** Null if the connection was lost. */
    private @Nullable CuratorEvent attempt(Operation operation, Code alsoFine)
            throws ClusterException, InterruptedException {
        CuratorEvent event = answerTo(operation);
        Code code = Code.get(event.getResultCode());
        if (code == Code.OK || code == alsoFine) {
            return event;
        } else if (code == Code.CONNECTIONLOSS || code == Code.OPERATIONTIMEOUT || code == Code.SESSIONMOVED) {
            return null;
        }
        KeeperException cause = KeeperException.create(code, event.getPath());
        throw switch (code) {
            case SESSIONEXPIRED -> new ClusterException(Reason.UNREACHABLE, access + " has ended the session", cause);
            case NOAUTH, AUTHFAILED, SESSIONCLOSEDREQUIRESASLAUTH ->
                new ClusterException(
                        Reason.REFUSED, access + " refuses this node's credentials: " + cause.getMessage(), cause);
            default ->
                new ClusterException(Reason.REFUSED, access + " refuses a request: " + cause.getMessage(), cause);
        };
    }

    @SuppressWarnings("CollectionUndefinedEquality") // by identity
    private CuratorEvent answerTo(Operation operation) throws ClusterException, InterruptedException {
        CompletableFuture<CuratorEvent> answer = new CompletableFuture<>();
        pending.add(answer); // before the check, so that either that or the end finds the other
        try {
            checkNotEnded();
            operation.begin((same, event) -> answer.complete(event));
            return Fiber.await(answer);
        } catch (ClusterException | InterruptedException plain) {
            throw plain;
        } catch (Exception failed) {
            checkNotEnded();
            throw new ClusterException(Reason.REFUSED, "a request to " + access + " failed: " + failed, failed);
        } finally {
            pending.remove(answer);
        }
    }

    void checkNotEnded() throws ClusterException {
        ClusterException why = ending.get();
        if (why != null) {
            throw why.copy();
        }
    }

    /** Fails every call, now and later. False if that was done already. */
    boolean end(ClusterException why) {
        boolean first = ending.compareAndSet(null, why);
        pending.forEach(answer -> answer.completeExceptionally(why));
        return first;
    }

    @Nullable
    ClusterException ending() {
        return ending.get();
    }
}
