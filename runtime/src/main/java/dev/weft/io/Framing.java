package dev.weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a stream of bytes is cut into items. A framing is immutable, and each read or write may use another. A size
 * that is not from 1 byte to 256 MiB is refused with {@link IllegalArgumentException}.
 *
 * @param <T> the type of an item
 */
public abstract sealed class Framing<T> {
    private static final int MAX_SIZE = 1 << 28;

    private static final Framing<byte[]> CHUNKS = new Chunks();

    private Framing() {}

    /** No framing: a read gives all the bytes that have come. */
    public static Framing<byte[]> chunks() {
        return CHUNKS;
    }

    /**
     * Lines of UTF-8. A line that is read may end with LF or CR LF, and bytes that are not UTF-8 become U+FFFD. One that
     * is written must hold neither CR nor LF, and gets an LF.
     *
     * @param maxBytes the longest line, without its ending
     */
    public static Framing<String> lines(int maxBytes) {
        return new Lines(checked(maxBytes));
    }

    /**
     * Frames that each follow their length, in four bytes, the most significant first.
     *
     * @param maxBytes the longest frame, without those four
     */
    public static Framing<byte[]> lengthPrefixed(int maxBytes) {
        return new Prefixed(checked(maxBytes));
    }

    /** Blocks of one size, from which other framings can be built. */
    public static Framing<byte[]> exactly(int bytes) {
        return new Blocks(checked(bytes));
    }

    private static int checked(int size) {
        if (size < 1 || size > MAX_SIZE) {
            throw new IllegalArgumentException("A framing's size must be from 1 to " + MAX_SIZE + ", but is " + size);
        }
        return size;
    }

    /** Takes the next item, if it is whole. */
    abstract @Nullable T cut(Stash stash) throws ProtocolException;

    /** With so many bytes, {@link #cut} gives an item or throws. */
    abstract int mostBytes();

    abstract byte[] encode(T item);

    static IllegalArgumentException wrongSize(Framing<?> framing, int size) {
        return new IllegalArgumentException(size + " bytes cannot be written as " + framing);
    }

    private static final class Chunks extends Framing<byte[]> {
        @Override
        byte @Nullable [] cut(Stash stash) {
            return stash.size() == 0 ? null : stash.take(stash.size());
        }

        @Override
        int mostBytes() {
            return 1;
        }

        @Override
        byte[] encode(byte[] item) {
            return Objects.requireNonNull(item, "bytes");
        }

        @Override
        public String toString() {
            return "a chunk";
        }
    }

    private static final class Blocks extends Framing<byte[]> {
        private final int size;

        Blocks(int size) {
            this.size = size;
        }

        @Override
        byte @Nullable [] cut(Stash stash) {
            return stash.size() < size ? null : stash.take(size);
        }

        @Override
        int mostBytes() {
            return size;
        }

        @Override
        byte[] encode(byte[] item) {
            if (item.length != size) {
                throw wrongSize(this, item.length);
            }
            return item;
        }

        @Override
        public String toString() {
            return "a block of " + size + " bytes";
        }
    }

    private static final class Lines extends Framing<String> {
        private final int max;

        Lines(int max) {
            this.max = max;
        }

        @Override
        @Nullable
        String cut(Stash stash) throws ProtocolException {
            int feed = stash.indexOfLineFeed();
            int end = feed < 0 ? stash.size() : feed;
            int length = end > 0 && stash.get(end - 1) == '\r' ? end - 1 : end;
            if (length > max) {
                stash.skipLine();
                throw new ProtocolException("a line is longer than the limit of " + max + " bytes");
            }
            return feed < 0 ? null : new String(stash.take(feed + 1), 0, length, UTF_8);
        }

        @Override
        int mostBytes() {
            return max + 2;
        }

        @Override
        byte[] encode(String line) {
            if (line.indexOf('\n') >= 0 || line.indexOf('\r') >= 0) {
                throw new IllegalArgumentException("A line to be written must hold neither CR nor LF");
            }
            byte[] bytes = line.concat("\n").getBytes(UTF_8);
            if (bytes.length - 1 > max) {
                throw wrongSize(this, bytes.length - 1);
            }
            return bytes;
        }

        @Override
        public String toString() {
            return "a line of at most " + max + " bytes";
        }
    }

    private static final class Prefixed extends Framing<byte[]> {
        private final int max;

        Prefixed(int max) {
            this.max = max;
        }

        @Override
        byte @Nullable [] cut(Stash stash) throws ProtocolException {
            if (stash.size() < Integer.BYTES) {
                return null;
            }
            long length = stash.getUnsignedInt();
            if (length > max) {
                stash.skip(Integer.BYTES + length);
                throw new ProtocolException(
                        "a frame of " + length + " bytes is longer than the limit of " + max + " bytes");
            }
            if (stash.size() < Integer.BYTES + length) {
                return null;
            }
            stash.skip(Integer.BYTES);
            return stash.take((int) length);
        }

        @Override
        int mostBytes() {
            return Integer.BYTES + max;
        }

        @Override
        byte[] encode(byte[] frame) {
            if (frame.length > max) {
                throw wrongSize(this, frame.length);
            }
            return ByteBuffer.allocate(Integer.BYTES + frame.length)
                    .putInt(frame.length)
                    .put(frame)
                    .array();
        }

        @Override
        public String toString() {
            return "a frame of at most " + max + " bytes";
        }
    }
}
