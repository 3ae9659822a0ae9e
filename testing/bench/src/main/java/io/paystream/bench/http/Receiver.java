package io.paystream.bench.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.URI;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.function.Consumer;

/** A loopback server that hands over every request and answers 200, unless told otherwise. It lives as long as its loop. */
public final class Receiver {
    /** How requests are treated. Only those that will be answered are handed over. */
    public enum Manner {
        PROMPT,
        /** Answers after {@link #SLOW_ANSWER}. */
        SLOW,
        /** Keeps the connection open and says nothing. */
        HANG,
        /** Sends a byte a second of an answer whose headers never end, which defeats a read timeout. */
        DRIP,
        /** Resets the connection. */
        RESET
    }

    public static final Duration SLOW_ANSWER = Duration.ofMillis(200);

    private static final Duration DRIP_EVERY = Duration.ofSeconds(1);
    private static final byte[] ENDLESS_HEAD = "HTTP/1.1 200 OK\r\nX-Drip: ".getBytes(ISO_8859_1);
    private static final byte[] DROP = {'.'};
    private static final byte[] OK = "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n".getBytes(ISO_8859_1);
    private static final int BACKLOG = 1024;

    private final EventLoop loop;
    private final Consumer<Message> onRequest;
    private final ServerSocketChannel listener;
    private Manner manner = Manner.PROMPT;
    private long unanswered;

    public Receiver(EventLoop loop, Consumer<Message> onRequest) {
        this.loop = loop;
        this.onRequest = onRequest;
        try {
            listener = ServerSocketChannel.open();
            listener.configureBlocking(false).register(loop.selector(), SelectionKey.OP_ACCEPT, new Acceptor());
            listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BACKLOG);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot listen for webhooks: " + e.getMessage(), e);
        }
    }

    /** Applies to the requests that arrive from now on. */
    public void behave(Manner manner) {
        this.manner = manner;
    }

    /** Counts the requests that were left hanging, dripped at or reset. */
    public long unanswered() {
        return unanswered;
    }

    public URI url() {
        String host = listener.socket().getInetAddress().getHostAddress();
        return URI.create("http://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + listener.socket().getLocalPort() + "/");
    }

    private final class Acceptor implements EventLoop.Handler {
        @Override
        public void onReady() {
            try {
                SocketChannel channel = listener.accept();
                if (channel != null) {
                    channel.configureBlocking(false);
                    new Sender(channel).onReady();
                }
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot accept a webhook connection: " + e.getMessage(), e);
            }
        }
    }

    private final class Sender implements EventLoop.Handler {
        private final Wire wire;

        Sender(SocketChannel channel) throws IOException {
            wire = new Wire(loop, channel, this);
        }

        @Override
        public void onReady() {
            try {
                if (!serve()) {
                    wire.close();
                }
            } catch (ProtocolException e) {
                throw new UncheckedIOException("A webhook was not valid HTTP: " + e.getMessage(), e);
            } catch (IOException _) {
                // The sender will deliver again, or the payment will be counted as lost.
                wire.close();
            }
        }

        /** Returns whether the connection stays open. */
        private boolean serve() throws IOException {
            wire.advance();
            for (Message request = wire.reader().next();
                    request != null;
                    request = wire.reader().next()) {
                treat(request);
                if (!wire.isOpen() || (manner == Manner.PROMPT && request.closesConnection())) {
                    return false;
                }
            }
            return !wire.reader().hasEnded();
        }

        private void treat(Message request) throws IOException {
            if (manner == Manner.PROMPT || manner == Manner.SLOW) {
                onRequest.accept(request);
            } else {
                unanswered++;
            }
            switch (manner) {
                case PROMPT -> wire.write(OK);
                case SLOW -> after(SLOW_ANSWER, () -> writeOrClose(OK));
                case HANG -> {}
                case DRIP -> drip(ENDLESS_HEAD);
                case RESET -> wire.reset();
            }
        }

        private void drip(byte[] bytes) {
            writeOrClose(bytes);
            after(DRIP_EVERY, () -> drip(DROP));
        }

        /** Does nothing if the sender has given up by then. */
        private void after(Duration delay, Runnable task) {
            loop.at(System.nanoTime() + delay.toNanos(), () -> {
                if (wire.isOpen()) {
                    task.run();
                }
            });
        }

        private void writeOrClose(byte[] bytes) {
            try {
                wire.write(bytes);
            } catch (IOException _) {
                wire.close();
            }
        }
    }
}
