import org.jspecify.annotations.NullMarked;

/** Actors across JVMs. */
@NullMarked
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"}) // Kryo has no descriptor
module dev.weft.remoting {
    requires static org.jspecify;
    requires transitive dev.weft.runtime;
    requires transitive com.esotericsoftware.kryo;
    requires org.objenesis;
    requires java.sql; // for Kryo, which cannot say so itself
    requires jdk.jfr;
    requires jdk.unsupported; // for Objenesis
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.transport;

    exports dev.weft.remote;
    exports dev.weft.remote.transport to
            dev.weft.testkit;
}
