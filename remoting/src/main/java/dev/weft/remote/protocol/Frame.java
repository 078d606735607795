package dev.weft.remote.protocol;

import com.esotericsoftware.kryo.io.Output;

/** The kinds of frame. A frame is a length, a kind and a body. The ordinals are part of the protocol. */
enum Frame {
    HELLO,
    BYE,
    PROOF,
    TERMS,
    READY,
    DUPLICATE,
    HEARTBEAT,
    MESSAGE,
    CREDIT,
    REPLY,
    NO_REPLY,
    CANCEL,
    WATCH,
    UNWATCH,
    DOWN,
    LINK,
    UNLINK,
    EXIT,
    STOP,
    KILL;

    interface Body {
        void writeTo(Output out);
    }

    private static final Frame[] ALL = values();

    static Frame withCode(int code) {
        if (code < 0 || code >= ALL.length) {
            throw new Violation("the protocol has no frame of kind " + code);
        }
        return ALL[code];
    }

    byte[] of(Body body) {
        Output out = new Output(32, -1);
        begin(out);
        body.writeTo(out);
        return finish(out);
    }

    byte[] of(long number) {
        return of(out -> out.writeVarLong(number, true));
    }

    byte[] empty() {
        return of(out -> {});
    }

    @SuppressWarnings("EnumOrdinal")
    void begin(Output out) {
        out.setPosition(Integer.BYTES);
        out.writeByte(ordinal());
    }

    static byte[] finish(Output out) {
        int end = out.position();
        out.setPosition(0);
        out.writeInt(end - Integer.BYTES);
        out.setPosition(end);
        return out.toBytes();
    }
}
