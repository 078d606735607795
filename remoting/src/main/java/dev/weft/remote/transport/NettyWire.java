package dev.weft.remote.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.DecoderException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** A Netty channel as a wire. */
@SuppressWarnings("FutureReturnValueIgnored") // a failure closes the channel, and that is reported
final class NettyWire extends ChannelInboundHandlerAdapter implements Wire {
    private final Channel channel;
    private final Listener listener;
    private @Nullable ByteBuf unflushed;
    private @Nullable Throwable failure;
    private String peer = "nowhere";

    NettyWire(Channel channel, Listener listener) {
        this.channel = channel;
        this.listener = listener;
    }

    @Override
    public void write(byte[] bytes) {
        if (unflushed == null) {
            unflushed = channel.alloc().ioBuffer(Math.max(256, bytes.length));
        }
        unflushed.writeBytes(bytes);
    }

    @Override
    public void flush() {
        ByteBuf bytes = unflushed;
        if (bytes != null) {
            unflushed = null;
            channel.writeAndFlush(bytes, channel.voidPromise());
        }
    }

    @Override
    public boolean isWritable() {
        return channel.isWritable();
    }

    @Override
    public void close() {
        flush();
        channel.close();
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        if (channel.remoteAddress() instanceof InetSocketAddress address) {
            peer = address.getAddress().getHostAddress() + ":" + address.getPort();
        }
        listener.onOpen(this);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        try {
            listener.onBytes(bytes.nioBuffer());
        } finally {
            bytes.release();
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable()) {
            listener.onWritable();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (failure == null) {
            failure = cause instanceof DecoderException && cause.getCause() != null ? cause.getCause() : cause;
        }
        close();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        listener.onClosed(failure);
    }

    @Override
    public String toString() {
        return peer;
    }
}
