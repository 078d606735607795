package dev.weft.remote.protocol;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.weft.remote.NodeAddress;
import dev.weft.remote.codec.Codec;

/** One life of a node: where it says that it is reached, and a random number that it drew at its start. */
record NodeId(NodeAddress address, long incarnation) {
    static NodeId read(Input in) {
        return new NodeId(new NodeAddress(Codec.readText(in), in.readVarInt(true)), in.readLong());
    }

    void write(Output out) {
        out.writeString(address.host());
        out.writeVarInt(address.port(), true);
        out.writeLong(incarnation);
    }

    @Override
    public String toString() {
        return "node " + address;
    }
}
