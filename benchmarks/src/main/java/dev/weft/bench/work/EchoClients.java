package dev.weft.bench.work;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;

/** The clients of {@link Work.Echo}, the same for every server: one selector, driven by the measuring thread. */
public final class EchoClients implements Trial.Exchanges {
    private final Work.Echo work;
    private final Selector selector = Selector.open();
    private final List<Client> clients = new ArrayList<>();
    private final long[] latencies;
    private int sent;
    private int received;
    private long sum;

    public EchoClients(Work.Echo work, InetSocketAddress server) throws IOException {
        this.work = work;
        latencies = new long[Math.toIntExact(work.operations())];
        for (int i = 0; i < work.connections(); i++) {
            Client client = new Client(SocketChannel.open(server));
            client.channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            client.channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, client);
            clients.add(client);
        }
    }

    @Override
    public long round() throws IOException {
        sent = 0;
        received = 0;
        sum = 0;
        for (Client client : clients) {
            client.left = work.each();
            client.send();
        }
        while (received < latencies.length) {
            selector.select();
            for (SelectionKey key : selector.selectedKeys()) {
                ((Client) key.attachment()).receive();
            }
            selector.selectedKeys().clear();
        }
        return sum;
    }

    @Override
    public long[] latencies() {
        return latencies.clone();
    }

    private final class Client {
        private static final int LAST_WORD = Work.Echo.BYTES - Long.BYTES;

        final SocketChannel channel;
        final ByteBuffer message = ByteBuffer.allocateDirect(Work.Echo.BYTES);
        int left;
        long number;
        long sentAt;

        Client(SocketChannel channel) {
            this.channel = channel;
        }

        void send() throws IOException {
            left--;
            number = sent++;
            sentAt = System.nanoTime();
            if (channel.write(message.clear().putLong(LAST_WORD, number)) != Work.Echo.BYTES) {
                throw new IOException("An idle connection took only a part of a message");
            }
            message.clear().putLong(LAST_WORD, -1);
        }

        void receive() throws IOException {
            if (channel.read(message) < 0) {
                throw new EOFException("The server hung up");
            }
            if (message.hasRemaining()) {
                return;
            }
            latencies[received++] = System.nanoTime() - sentAt;
            sum += message.getLong(LAST_WORD) == number ? number : -1;
            if (left > 0) {
                send();
            }
        }
    }
}
