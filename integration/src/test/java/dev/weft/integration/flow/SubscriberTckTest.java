package dev.weft.integration.flow;

import dev.weft.channel.Channels;
import java.util.concurrent.Flow;
import org.reactivestreams.tck.flow.FlowSubscriberBlackboxVerification;

public class SubscriberTckTest extends FlowSubscriberBlackboxVerification<Integer> {
    public SubscriberTckTest() {
        super(Tck.environment());
    }

    @Override
    public Flow.Subscriber<Integer> createFlowSubscriber() {
        return Channels.newSubscriber(4);
    }

    @Override
    public Integer createElement(int element) {
        return element;
    }
}
