package dev.weft.cluster;

import java.util.List;

/** Where a cluster keeps what in ZooKeeper, and the names that its nodes expose. The manual describes it. */
final class Layout {
    static final String VERSION = "weft-cluster 1";
    static final String LEAVING = ".leaving";

    final String root;
    final String view;
    final String members;

    Layout(String cluster) {
        root = "/weft-" + Tokens.encode(cluster);
        view = root + "/view";
        members = root + "/members";
    }

    /** The persistent nodes below the root, besides those of the kinds. */
    List<String> folders() {
        return List.of(view, members, root + "/kinds", root + "/names", root + "/groups");
    }

    String member(String id) {
        return members + "/" + id;
    }

    String kind(Kind<?> kind) {
        return root + "/kinds/" + Tokens.encode(kind.name());
    }

    static String describe(Kind<?> kind) {
        return kind.singleton() ? "singleton" : "shards " + kind.shards();
    }

    String shard(Kind<?> kind, int shard) {
        return kind(kind) + "/" + shard;
    }

    String name(String name) {
        return root + "/names/" + Tokens.encode(Tokens.checkName(name));
    }

    String group(String name) {
        return root + "/groups/" + Tokens.encode(Tokens.checkName(name));
    }
}
