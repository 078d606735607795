package dev.weft.cluster.chaos;

import dev.weft.remote.Ports;
import dev.weft.remote.Proxy;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A proxy from each site to each server, and to each site. A site is where one node after another runs.
 *
 * <p>All nodes advertise one host name, for which each site's hosts file has a loopback address of its own. So the address that a
 * dial reaches tells where it comes from, and a site can be cut off in both directions while the others still talk.
 */
final class Network implements AutoCloseable {
    static final String HOST = "nodes.test";
    static final int SITES = 3;

    private static final int ZOOKEEPER = -1;

    enum Cut {
        /** Connections are closed, and so is each new one. */
        RESET,
        /** Nothing passes, and nobody is told. What was held back arrives afterwards. */
        BLACK_HOLE
    }

    private record Link(int from, int to, Proxy proxy) {}

    private final List<Link> links = new ArrayList<>();
    private final List<Integer> sitePorts = new ArrayList<>();
    private final Path folder;

    Network(Path folder, Ports ports, List<Integer> serverPorts) throws IOException {
        this.folder = folder;
        for (int site = 0; site < SITES; site++) {
            sitePorts.add(ports.reserve());
        }
        for (int from = 0; from < SITES; from++) {
            String address = "127.0.0." + (from + 2);
            Files.writeString(hostsOf(from), "127.0.0.1 localhost\n" + address + " " + HOST + "\n");
            for (int to = 0; to < SITES; to++) {
                link(from, to, new Proxy(InetAddress.getByName(address), portOf(to)), portOf(to));
            }
            for (int port : serverPorts) {
                link(from, ZOOKEEPER, new Proxy(), port);
            }
        }
    }

    private void link(int from, int to, Proxy proxy, int target) {
        proxy.forwardTo(target);
        links.add(new Link(from, to, proxy));
    }

    int portOf(int site) {
        return sitePorts.get(site);
    }

    Path hostsOf(int site) {
        return folder.resolve("hosts" + site);
    }

    String connectStringOf(int site) {
        return proxies(toZooKeeper(site)).stream()
                .map(proxy -> "127.0.0.1:" + proxy.port())
                .collect(Collectors.joining(","));
    }

    /** Lasts until the result is closed. */
    AutoCloseable cutFromZooKeeper(int site, Cut how) {
        return cut(toZooKeeper(site), how);
    }

    AutoCloseable cutFromPeers(int site, Cut how) {
        return cut(link -> link.to != ZOOKEEPER && (link.from == site) != (link.to == site), how);
    }

    private static Predicate<Link> toZooKeeper(int site) {
        return link -> link.from == site && link.to == ZOOKEEPER;
    }

    private AutoCloseable cut(Predicate<Link> which, Cut how) {
        for (Proxy proxy : proxies(which)) {
            proxy.stall(how == Cut.BLACK_HOLE);
            proxy.refusing = how == Cut.RESET;
            if (how == Cut.RESET) {
                proxy.cut();
            }
        }
        return () -> proxies(which).forEach(proxy -> {
            proxy.refusing = false;
            proxy.stall(false);
        });
    }

    private List<Proxy> proxies(Predicate<Link> which) {
        return links.stream().filter(which).map(Link::proxy).toList();
    }

    @Override
    public void close() throws IOException {
        for (Link link : links) {
            link.proxy.close();
        }
    }
}
