package dev.weft.cluster;

import dev.weft.fiber.internal.Log;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the cluster has agreed on. It is one node in ZooKeeper, which any member replaces by compare-and-set, so there is one
 * sequence of views and no leader to lose. It carries its latest events, so that a member which skips a view misses none.
 *
 * @param serial how many events there have been
 * @param seats the oldest first
 * @param plans for each kind that has a host, the id of the member for each shard
 */
record View(long serial, List<Seat> seats, List<MemberEvent> events, Map<String, List<String>> plans) {
    static final View EMPTY = new View(0, List.of(), List.of(), Map.of());

    private static final int KEPT_EVENTS = 256;

    List<Member> members() {
        return seats.stream().map(Seat::member).toList();
    }

    @Nullable
    Seat seat(String id) {
        return seats.stream().filter(seat -> seat.id().equals(id)).findFirst().orElse(null);
    }

    List<String> plan(String kind) {
        return plans.getOrDefault(kind, List.of());
    }

    @Nullable
    Member hostOf(String kind, int shard) {
        Seat seat = shard < plan(kind).size() ? seat(plan(kind).get(shard)) : null;
        return seat == null ? null : seat.member();
    }

    /** The view for these members, the oldest first. Equal to this one if they are its own. */
    View with(List<Seat> present) {
        List<MemberEvent> changes = changesTo(present.stream().map(Seat::member).toList());
        List<MemberEvent> all = Stream.concat(events.stream(), changes.stream()).toList();
        List<Seat> staying = present.stream().filter(seat -> !seat.leaving()).toList();
        Map<String, List<String>> next = new TreeMap<>();
        for (Seat first : staying) {
            first.hosts().forEach((kind, shards) -> next.computeIfAbsent(kind, same -> replan(kind, shards, staying)));
        }
        return new View(
                serial + changes.size(), present, all.subList(Math.max(0, all.size() - KEPT_EVENTS), all.size()), next);
    }

    private List<String> replan(String kind, int shards, List<Seat> staying) {
        List<String> hosts = staying.stream()
                .filter(seat -> seat.hosts().containsKey(kind))
                .map(Seat::id)
                .toList();
        return Placement.next(plan(kind).size() == shards ? plan(kind) : List.of(), hosts, shards);
    }

    /** What has happened since an earlier view. If that is too long ago, or of another history, the bare difference. */
    List<MemberEvent> since(View earlier) {
        long missed = serial - earlier.serial;
        if (!earlier.seats.isEmpty() && missed >= 0 && missed <= events.size()) {
            List<MemberEvent> latest = events.subList(events.size() - (int) missed, events.size());
            if (follows(earlier, latest)) {
                return latest;
            }
        }
        return earlier.changesTo(members());
    }

    private boolean follows(View earlier, List<MemberEvent> changes) {
        List<Member> members = new ArrayList<>(earlier.members());
        for (MemberEvent change : changes) {
            if (change instanceof MemberEvent.Joined) {
                members.add(change.member());
            } else if (!members.remove(change.member())) {
                return false;
            }
        }
        return members.equals(members());
    }

    private List<MemberEvent> changesTo(List<Member> after) {
        List<Member> before = members();
        return Stream.<MemberEvent>concat(
                        before.stream()
                                .filter(member -> !after.contains(member))
                                .map(MemberEvent.Left::new),
                        after.stream()
                                .filter(member -> !before.contains(member))
                                .map(MemberEvent.Joined::new))
                .toList();
    }

    String toText() {
        StringBuilder text = new StringBuilder("serial " + serial + "\n");
        Map<String, Integer> places = new HashMap<>();
        for (Seat seat : seats) {
            places.put(seat.id(), places.size());
            text.append("member ").append(seat.toLine()).append('\n');
        }
        for (MemberEvent event : events) {
            text.append(event instanceof MemberEvent.Joined ? "joined " : "left ")
                    .append(Seat.wordsOf(event.member()))
                    .append('\n');
        }
        plans.forEach((kind, plan) -> {
            text.append("plan ").append(Tokens.encode(kind));
            plan.forEach(id -> text.append(' ').append(places.get(id)));
            text.append('\n');
        });
        return text.toString();
    }

    /** Throws a {@link RuntimeException} if the text is no view. An empty one is the first. */
    static View parse(String text) {
        long serial = 0;
        List<Seat> seats = new ArrayList<>();
        List<MemberEvent> events = new ArrayList<>();
        Map<String, List<String>> plans = new TreeMap<>();
        for (String line : text.lines().toList()) {
            String[] words = line.split(" ", -1);
            String rest = line.substring(words[0].length()).strip();
            switch (words[0]) {
                case "serial" -> serial = Long.parseLong(rest);
                case "member" -> seats.add(Seat.parse(rest));
                case "joined" -> events.add(new MemberEvent.Joined(Seat.memberIn(rest)));
                case "left" -> events.add(new MemberEvent.Left(Seat.memberIn(rest)));
                case "plan" ->
                    plans.put(
                            Tokens.decode(words[1]),
                            Stream.of(words)
                                    .skip(2)
                                    .map(place ->
                                            seats.get(Integer.parseInt(place)).id())
                                    .toList());
                default -> throw new IllegalArgumentException("a line begins with " + Log.quote(words[0]));
            }
        }
        return new View(serial, List.copyOf(seats), List.copyOf(events), plans);
    }
}
