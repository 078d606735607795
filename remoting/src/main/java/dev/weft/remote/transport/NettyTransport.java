package dev.weft.remote.transport;

import dev.weft.agent.AgentRunner;
import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Log;
import dev.weft.remote.NodeAddress;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ServerChannel;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.ServerSocketChannel;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** TCP, with or without TLS, on one Netty event loop. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class NettyTransport implements Transport {
    private static final int BACKLOG = 1024;
    private static final WriteBufferWaterMark UNSENT = new WriteBufferWaterMark(64 << 10, 128 << 10);

    /** The two sides of a node's TLS. */
    public record Security(SslContext server, SslContext client) {}

    private final Engine engine;
    private final InetSocketAddress local;
    private final @Nullable Security security;
    private final IdleStrategy idle;
    private final LoopAgent agent = new LoopAgent(this::onEnd);

    private @Nullable ServerSocketChannel port;
    private @Nullable Channel listening;
    private @Nullable Owner owner;
    private volatile @Nullable AgentRunner runner;

    public NettyTransport(Engine engine, InetSocketAddress local, @Nullable Security security, IdleStrategy idle) {
        this.engine = engine;
        this.local = local;
        this.security = security;
        this.idle = idle instanceof IdleStrategy.Wakeable ? agent.inSelector() : idle;
    }

    @Override
    public int bind() throws IOException {
        ServerSocketChannel opened = ServerSocketChannel.open();
        port = opened;
        try {
            return opened.bind(local, BACKLOG).socket().getLocalPort();
        } catch (IOException e) {
            discard();
            throw (BindException) new BindException("A node cannot listen on " + local.getHostString() + ":"
                            + local.getPort() + ": " + e.getMessage())
                    .initCause(e);
        }
    }

    @Override
    public void start(Owner given) {
        owner = given;
        execute(() -> listen(given));
        try {
            runner = AgentRunner.builder(agent, idle).scheduler(engine).start();
        } catch (RuntimeException | Error refused) {
            discard();
            throw refused;
        }
    }

    /** Closes the port, and the selector of a loop that never ran. */
    private void discard() {
        owner = null;
        agent.loop.setOwningThread(Thread.currentThread());
        agent.onClose();
    }

    private void listen(Owner acceptor) {
        ChannelFactory<ServerChannel> bound = () -> new NioServerSocketChannel(port);
        ChannelFuture registered = new ServerBootstrap()
                .group(agent.loop)
                .channelFactory(bound)
                .option(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, UNSENT)
                .childHandler(setUp(channel -> {
                    if (security != null) {
                        secure(channel, security.server.newHandler(channel.alloc()));
                    }
                    channel.pipeline().addLast(new NettyWire(channel, acceptor.onAccepted()));
                }))
                .register();
        // Netty adds its acceptor in a task, and would drop a connection that was waiting already.
        registered.addListener(
                done -> agent.loop.execute(() -> registered.channel().config().setAutoRead(true)));
        listening = registered.channel();
    }

    @Override
    public void dial(NodeAddress address, Wire.Listener listener) {
        // A busy pool must not hold up a dial that needs no look-up.
        Executor resolver =
                NetUtil.createByteArrayFromIpAddressString(address.host()) != null ? this : engine.blockingPool();
        resolver.execute(() -> {
            try {
                InetAddress found = InetAddress.getByName(address.host());
                execute(() -> connect(address, new InetSocketAddress(found, address.port()), listener));
            } catch (UnknownHostException e) {
                execute(() -> listener.onClosed(e));
            }
        });
    }

    private void connect(NodeAddress address, InetSocketAddress found, Wire.Listener listener) {
        ChannelFactory<Channel> sockets = NioSocketChannel::new;
        new Bootstrap()
                .group(agent.loop)
                .channelFactory(sockets)
                .option(ChannelOption.WRITE_BUFFER_WATER_MARK, UNSENT)
                .handler(setUp(channel -> {
                    if (security != null) {
                        secure(channel, security.client.newHandler(channel.alloc(), address.host(), address.port()));
                    }
                    channel.pipeline().addLast(new NettyWire(channel, listener));
                }))
                .connect(found)
                .addListener(outcome -> {
                    if (!outcome.isSuccess()) {
                        execute(() -> listener.onClosed(outcome.cause())); // it may be told off the loop
                    }
                });
    }

    private static void secure(Channel channel, SslHandler tls) {
        tls.setHandshakeTimeoutMillis(0); // the protocol's own covers it
        channel.pipeline().addLast(tls);
    }

    private static ChannelInitializer<Channel> setUp(Consumer<Channel> steps) {
        return new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
                steps.accept(channel);
            }
        };
    }

    @Override
    public void stopListening() {
        if (listening != null) {
            listening.close();
        }
    }

    @Override
    public void execute(Runnable task) {
        agent.execute(task);
    }

    private void onEnd() {
        try (ServerSocketChannel closing = port) {
            if (owner != null) {
                owner.onEnd();
            }
        } catch (IOException e) {
            Log.REMOTE.warn("Closing the port of a node failed", e);
        }
    }

    @Override
    public boolean isCalledOnLoop() {
        return agent.loop.inEventLoop();
    }

    @Override
    public void end() {
        Objects.requireNonNull(runner).end();
    }

    @Override
    public void awaitEnd() throws InterruptedException {
        Objects.requireNonNull(runner).awaitEnd(ChronoUnit.FOREVER.getDuration());
    }
}
