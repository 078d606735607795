package dev.weft.soak;

import static dev.weft.soak.Violation.check;

import dev.weft.channel.Channel;
import dev.weft.channel.ChannelClosedException;
import dev.weft.channel.ChannelConfig;
import dev.weft.channel.Channels;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.channel.Select;
import dev.weft.fiber.Fiber;
import dev.weft.soak.Message.Item;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** Producers and consumers share two channels of any size and policy, by plain, timed and selecting operations. */
record Selects(Site site) implements Activity {
    private static final Duration BRIEF = Duration.ofNanos(200_000);

    @Override
    public void playRound(SplittableRandom random) throws Exception {
        List<Channel<Item>> channels = List.of(anyChannel(random), anyChannel(random));
        int producers = random.nextInt(1, 5);
        // Order holds within a channel, so a producer is one sender for each.
        Ledger ledger = site.books.open(producers * 2, 400, Set.of());
        List<Fiber<?>> consuming = new ArrayList<>();
        for (int left = random.nextInt(1, 4); left > 0; left--) {
            SplittableRandom own = random.split();
            consuming.add(Fiber.start(site.anyScheduler(random), "consumer", () -> consume(channels, ledger, own)));
        }
        List<Fiber<?>> producing = new ArrayList<>();
        for (int index = 0; index < producers; index++) {
            int first = index * 2;
            SplittableRandom own = random.split();
            producing.add(
                    Fiber.start(site.anyScheduler(random), "producer", () -> produce(channels, ledger, first, own)));
        }
        for (Fiber<?> producer : producing) {
            producer.join();
        }
        channels.forEach(Channel::close);
        for (Fiber<?> consumer : consuming) {
            consumer.join();
        }
        // A channel counts what it drops, and makes no dead letters.
        long dropped = channels.stream().mapToLong(Channel::dropped).sum();
        List<Item> missing = ledger.unsettled();
        check(missing.size() == dropped, "%s dropped %d, but %d are missing", channels, dropped, missing.size());
        missing.forEach(ledger::refuse);
        site.books.balance(ledger);
    }

    private static Channel<Item> anyChannel(SplittableRandom random) {
        OverflowPolicy policy =
                random.nextBoolean() ? OverflowPolicy.BLOCK : Site.oneOf(random, OverflowPolicy.values());
        return Channels.newChannel(
                new ChannelConfig(Site.oneOf(random, -1, 0, 1, 2, 16), policy).withBackoffTime(BRIEF));
    }

    private static Void produce(List<Channel<Item>> channels, Ledger ledger, int first, SplittableRandom random)
            throws InterruptedException {
        Item[] next = {ledger.issue(first), ledger.issue(first + 1)};
        for (int turn = 1; turn < ledger.perSender; turn++) {
            int side = random.nextInt(2);
            if (random.nextInt(4) == 0) {
                side = Select.fair(
                        Select.send(channels.get(0), next[0], () -> 0), Select.send(channels.get(1), next[1], () -> 1));
            } else if (!offer(channels.get(side), next[side], random)) {
                ledger.refuse(next[side]);
            }
            next[side] = ledger.issue(first + side);
        }
        ledger.refuse(next[0]);
        ledger.refuse(next[1]);
        return null;
    }

    private static boolean offer(Channel<Item> channel, Item item, SplittableRandom random)
            throws InterruptedException {
        try {
            return switch (random.nextInt(8)) {
                case 0 -> channel.trySend(item);
                case 1 -> channel.send(item, BRIEF);
                default -> {
                    channel.send(item);
                    yield true;
                }
            };
        } catch (QueueCapacityExceededException | ChannelClosedException refused) {
            return false;
        }
    }

    private static Void consume(List<Channel<Item>> channels, Ledger ledger, SplittableRandom random)
            throws InterruptedException {
        Ledger.Order order = ledger.newOrder();
        while (!channels.get(0).isClosed() || !channels.get(1).isClosed()) {
            Item item = random.nextInt(16) == 0
                    ? channels.get(random.nextInt(2)).receive(BRIEF)
                    : Select.<Item>fair(
                            Select.receive(channels.get(0), taken -> taken),
                            Select.receive(channels.get(1), taken -> taken),
                            Select.timeout(Site.oneOf(random, BRIEF, Site.FOR_EVER), () -> null));
            if (item != null) {
                ledger.receive(item, order);
            }
        }
        return null;
    }
}
