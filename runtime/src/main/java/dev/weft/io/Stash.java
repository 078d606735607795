package dev.weft.io;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** The bytes that have come and not been read. Its array is as large as they need, and gone when they are. */
final class Stash {
    private static final byte[] NONE = {};

    private byte[] bytes = NONE;
    private int start;
    private int end;

    /** So many of the first bytes are known to hold no line feed, so that a line which trickles in is searched once. */
    private int searched;

    // What is left of an item that was refused.
    private long bytesToSkip;
    private boolean skippingLine;

    int size() {
        return end - start;
    }

    void add(ByteBuffer source) {
        int count = source.remaining();
        if (count > bytes.length - end) {
            int size = size();
            bytes = Arrays.copyOfRange(bytes, start, start + size + Math.max(size, count));
            start = 0;
            end = size;
        }
        source.get(bytes, end, count);
        end += count;
    }

    byte get(int index) {
        return bytes[start + index];
    }

    long getUnsignedInt() {
        return Integer.toUnsignedLong(ByteBuffer.wrap(bytes).getInt(start));
    }

    /** Negative if there is none. */
    int indexOfLineFeed() {
        while (searched < size() && get(searched) != '\n') {
            searched++;
        }
        return searched < size() ? searched : -1;
    }

    byte[] take(int count) {
        byte[] taken = count == bytes.length ? bytes : Arrays.copyOfRange(bytes, start, start + count);
        drop(count);
        return taken;
    }

    /** Drops so many bytes, including those that have yet to come. */
    void skip(long count) {
        int here = (int) Math.min(count, size());
        drop(here);
        bytesToSkip = count - here;
    }

    /** Drops all up to the next line feed, even if that has yet to come. */
    void skipLine() {
        int feed = indexOfLineFeed();
        drop(feed < 0 ? size() : feed + 1);
        skippingLine = feed < 0;
    }

    /** False if there is more to skip than has come. */
    boolean finishSkipping() {
        if (skippingLine) {
            skipLine();
        } else if (bytesToSkip > 0) {
            skip(bytesToSkip);
        }
        return !skippingLine && bytesToSkip == 0;
    }

    private void drop(int count) {
        start += count;
        searched = Math.max(0, searched - count);
        if (start == end) {
            bytes = NONE;
            start = 0;
            end = 0;
        }
    }
}
