package dev.weft.bench.weft;

import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import dev.weft.channel.Channel;
import dev.weft.channel.Channels;
import dev.weft.fiber.Fiber;
import java.util.Objects;

/** {@link Work.Pipe} on Weft, with a channel that any number of strands could share. */
final class Pipe implements Trial.Rounds {
    private final int messages;
    private final Channel<Integer> channel;

    Pipe(Work.Pipe work) {
        messages = work.messages();
        channel = Channels.newChannel(work.capacity());
    }

    @Override
    public long round() throws Exception {
        Fiber<Integer> sender = Fiber.start(() -> {
            for (int i = 0; i < messages; i++) {
                channel.send(Work.FanIn.item(i));
            }
            return messages;
        });
        Fiber<Long> receiver = Fiber.start(() -> {
            long sum = 0;
            for (int i = 0; i < messages; i++) {
                sum += Objects.requireNonNull(channel.receive());
            }
            return sum;
        });
        sender.get();
        return receiver.get();
    }
}
