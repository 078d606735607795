package dev.weft.channel;

import dev.weft.channel.Channels.OverflowPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A kind of channel, and one way to use any of them for small numbers: by its primitive methods, if it has any. */
record Kind(Element element, ChannelConfig config) {
    enum Element {
        OBJECT,
        INT,
        LONG,
        FLOAT,
        DOUBLE
    }

    /** Objects at each size and with each promise; each primitive at one size of each storage. */
    static Stream<Kind> under(OverflowPolicy... policies) {
        List<Kind> kinds = new ArrayList<>();
        for (OverflowPolicy policy : policies) {
            for (int size : new int[] {0, 1, 3, -1}) {
                ChannelConfig config = new ChannelConfig(size, policy);
                kinds.add(new Kind(Element.OBJECT, config));
                kinds.add(
                        new Kind(Element.OBJECT, config.withSingleProducer(true).withSingleConsumer(true)));
                if (size == 1) {
                    kinds.add(new Kind(Element.OBJECT, config.withSingleProducer(true)));
                    kinds.add(new Kind(Element.OBJECT, config.withSingleConsumer(true)));
                } else {
                    Stream.of(Element.values()).skip(1).forEach(element -> kinds.add(new Kind(element, config)));
                }
            }
        }
        return kinds.stream();
    }

    static Predicate<Kind> bounded() {
        return kind -> kind.config.size() >= 0;
    }

    /** How many messages a test puts in to fill it. An unbounded one grows twice. */
    int room() {
        return config.size() < 0 ? 60 : config.size();
    }

    Numbers open() {
        return new Numbers(
                switch (element) {
                    case OBJECT -> Channels.<Integer>newChannel(config);
                    case INT -> Channels.newIntChannel(config);
                    case LONG -> Channels.newLongChannel(config);
                    case FLOAT -> Channels.newFloatChannel(config);
                    case DOUBLE -> Channels.newDoubleChannel(config);
                });
    }

    @Override
    public String toString() {
        return element + ", " + config + (config.isSingleProducer() ? ", one producer" : "")
                + (config.isSingleConsumer() ? ", one consumer" : "");
    }

    record Numbers(Channel<? extends Number> channel) {
        @SuppressWarnings("unchecked")
        private Channel<Integer> objects() {
            return (Channel<Integer>) channel;
        }

        boolean send(int number) throws InterruptedException {
            if (channel instanceof IntChannel ints) {
                ints.send(number);
            } else if (channel instanceof LongChannel longs) {
                longs.send((long) number);
            } else if (channel instanceof FloatChannel floats) {
                floats.send((float) number);
            } else if (channel instanceof DoubleChannel doubles) {
                doubles.send((double) number);
            } else {
                objects().send(number);
            }
            return true;
        }

        boolean send(int number, Duration timeout) throws InterruptedException {
            if (channel instanceof IntChannel ints) {
                return ints.send(number, timeout);
            } else if (channel instanceof LongChannel longs) {
                return longs.send((long) number, timeout);
            } else if (channel instanceof FloatChannel floats) {
                return floats.send((float) number, timeout);
            } else if (channel instanceof DoubleChannel doubles) {
                return doubles.send((double) number, timeout);
            }
            return objects().send(number, timeout);
        }

        boolean trySend(int number) {
            if (channel instanceof IntChannel ints) {
                return ints.trySend(number);
            } else if (channel instanceof LongChannel longs) {
                return longs.trySend((long) number);
            } else if (channel instanceof FloatChannel floats) {
                return floats.trySend((float) number);
            } else if (channel instanceof DoubleChannel doubles) {
                return doubles.trySend((double) number);
            }
            return objects().trySend(number);
        }

        /** Null at a normal end. */
        Integer receive() throws InterruptedException {
            try {
                if (channel instanceof IntChannel ints) {
                    return ints.receiveInt();
                } else if (channel instanceof LongChannel longs) {
                    return (int) longs.receiveLong();
                } else if (channel instanceof FloatChannel floats) {
                    return (int) floats.receiveFloat();
                } else if (channel instanceof DoubleChannel doubles) {
                    return (int) doubles.receiveDouble();
                }
            } catch (ChannelClosedException closed) {
                return endOf(closed);
            }
            return objects().receive();
        }

        /** Null also after the timeout. */
        Integer receive(Duration timeout) throws InterruptedException {
            try {
                if (channel instanceof IntChannel ints) {
                    return ints.receiveInt(timeout);
                } else if (channel instanceof LongChannel longs) {
                    return (int) longs.receiveLong(timeout);
                } else if (channel instanceof FloatChannel floats) {
                    return (int) floats.receiveFloat(timeout);
                } else if (channel instanceof DoubleChannel doubles) {
                    return (int) doubles.receiveDouble(timeout);
                }
            } catch (ChannelClosedException closed) {
                return endOf(closed);
            } catch (TimeoutException timedOut) {
                return null;
            }
            return objects().receive(timeout);
        }

        private static Integer endOf(ChannelClosedException closed) {
            if (closed.getCause() != null) {
                throw closed;
            }
            return null;
        }

        List<Integer> drain() {
            return ChannelFixture.drain(channel).stream().map(Number::intValue).toList();
        }
    }
}
