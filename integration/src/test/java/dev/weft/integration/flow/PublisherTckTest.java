package dev.weft.integration.flow;

import dev.weft.channel.Channel;
import dev.weft.channel.Channels;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.SchedulerConfig;
import java.util.concurrent.Flow;
import java.util.stream.LongStream;
import org.reactivestreams.tck.flow.FlowPublisherVerification;
import org.testng.annotations.AfterClass;

public class PublisherTckTest extends FlowPublisherVerification<Long> {
    private final Scheduler scheduler =
            Scheduler.forkJoin("tck", SchedulerConfig.defaults().withFailOnPin(true));

    public PublisherTckTest() {
        super(Tck.environment());
    }

    /** Each subscriber gets a channel of its own, since those of one publisher would share the messages. */
    @Override
    public Flow.Publisher<Long> createFlowPublisher(long elements) {
        return subscriber -> {
            Channel<Long> counts = Channels.newChannel(1);
            counts.trySend(elements);
            counts.close();
            Channels.newPublisher(Channels.flatMap(counts, PublisherTckTest::below), scheduler)
                    .subscribe(subscriber);
        };
    }

    private static Iterable<Long> below(long count) {
        return () -> LongStream.range(0, count).iterator();
    }

    @Override
    public Flow.Publisher<Long> createFailedFlowPublisher() {
        Channel<Long> failed = Channels.newChannel(1);
        failed.close(new IllegalStateException("failed on purpose"));
        return Channels.newPublisher(failed, scheduler);
    }

    @AfterClass
    public void closeScheduler() {
        scheduler.close();
    }
}
