package dev.weft.remote.protocol;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;

/** An actor on its node. The number only orders and counts what is sent to it; it takes the key to reach it. */
record ActorId(long number, long key) {
    /** The node itself, which answers look-ups. */
    static final ActorId NODE = new ActorId(0, 0);

    static ActorId read(Input in) {
        return new ActorId(in.readVarLong(true), in.readLong());
    }

    void write(Output out) {
        out.writeVarLong(number, true);
        out.writeLong(key);
    }

    @Override
    public String toString() {
        return "#" + number;
    }
}
