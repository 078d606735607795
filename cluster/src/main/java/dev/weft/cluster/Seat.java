package dev.weft.cluster;

import dev.weft.remote.NodeAddress;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A member as ZooKeeper knows it.
 *
 * @param hosts the kinds that it can host, with their numbers of shards
 */
record Seat(Member member, Map<String, Integer> hosts, boolean leaving) {
    private static final String NONE = ".";

    String id() {
        return member.id();
    }

    Seat withLeaving(boolean now) {
        return new Seat(member, hosts, now);
    }

    String toLine() {
        return wordsOf(member) + " "
                + join(hosts.entrySet().stream().map(kind -> Tokens.encode(kind.getKey()) + "=" + kind.getValue()))
                + (leaving ? " leaving" : " staying");
    }

    static Seat parse(String line) {
        String[] words = line.split(" ", -1);
        return new Seat(
                memberIn(line),
                split(words[3])
                        .map(kind -> kind.split("=", -1))
                        .collect(Collectors.toMap(kind -> Tokens.decode(kind[0]), kind -> Integer.valueOf(kind[1]))),
                words[4].equals("leaving"));
    }

    static String wordsOf(Member member) {
        return member.id() + " " + member.address() + " "
                + join(member.roles().stream().map(Tokens::encode));
    }

    static Member memberIn(String line) {
        String[] words = line.split(" ", -1);
        return new Member(
                words[0],
                NodeAddress.parse(words[1]),
                split(words[2]).map(Tokens::decode).collect(Collectors.toUnmodifiableSet()));
    }

    private static String join(Stream<String> tokens) {
        String list = tokens.sorted().collect(Collectors.joining(","));
        return list.isEmpty() ? NONE : list;
    }

    private static Stream<String> split(String list) {
        return list.equals(NONE) ? Stream.empty() : Stream.of(list.split(",", -1));
    }
}
