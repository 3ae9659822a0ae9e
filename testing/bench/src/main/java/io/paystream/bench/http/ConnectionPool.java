package io.paystream.bench.http;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Persistent connections to one server, each with at most one request in flight. Further requests wait their turn, so
 * callers must bound how many they have outstanding.
 */
public final class ConnectionPool {
    private record Exchange(Request request, Consumer<Message> onAnswer) {}

    private final EventLoop loop;
    private final InetSocketAddress server;
    private final int size;
    private final Duration timeout;
    private final Deque<Connection> idle = new ArrayDeque<>();
    private final Deque<Exchange> waiting = new ArrayDeque<>();
    private long resent;

    public ConnectionPool(EventLoop loop, InetSocketAddress server, int size, Duration timeout) {
        this.loop = loop;
        this.server = server;
        this.size = size;
        this.timeout = timeout;
        for (int i = 0; i < size; i++) {
            idle.push(new Connection());
        }
    }

    /** Sends a request. If it gets no answer, the loop throws. */
    public void send(Request request, Consumer<Message> onAnswer) {
        Exchange exchange = new Exchange(request, onAnswer);
        Connection connection = idle.poll();
        if (connection == null) {
            waiting.add(exchange);
        } else {
            connection.start(exchange);
        }
    }

    /** Sends a request and runs the loop until it is answered. */
    public Message call(Request request) {
        List<Message> answer = new ArrayList<>(1);
        send(request, answer::add);
        // The connection's own deadline ends this loop.
        while (answer.isEmpty()) {
            loop.turn(System.nanoTime() + timeout.toNanos());
        }
        return answer.getFirst();
    }

    public boolean hasFreeConnection() {
        return !idle.isEmpty();
    }

    /** Tells whether every request has been answered. */
    public boolean isQuiet() {
        return idle.size() == size;
    }

    /** Counts the requests that were sent again because the server had dropped a kept-alive connection. */
    public long resent() {
        return resent;
    }

    private final class Connection implements EventLoop.TimedHandler {
        private @Nullable Wire wire;
        private @Nullable Exchange current;
        private boolean reused;
        private long startedNanos;

        void start(Exchange exchange) {
            current = exchange;
            startedNanos = System.nanoTime();
            reused = wire != null;
            try {
                if (wire == null) {
                    wire = connect();
                }
                wire.write(exchange.request().bytes());
            } catch (IOException e) {
                broke(e);
            }
        }

        private Wire connect() throws IOException {
            SocketChannel channel = SocketChannel.open();
            try {
                channel.configureBlocking(false);
                channel.connect(server);
                return new Wire(loop, channel, this);
            } catch (IOException e) {
                channel.close();
                throw e;
            }
        }

        @Override
        public void onReady() {
            Wire open = requireNonNull(wire);
            try {
                open.advance();
                Message answer = open.reader().next();
                if (answer != null) {
                    finish(answer, open.reader().hasEnded());
                } else if (open.reader().hasEnded()) {
                    throw new EOFException("the connection closed before the answer was whole");
                }
            } catch (IOException e) {
                broke(e);
            }
        }

        private void finish(Message answer, boolean ended) throws ProtocolException {
            Exchange answered = current;
            if (answered == null || !answer.isResponse()) {
                throw new ProtocolException("the server sent something other than an answer");
            }
            current = null;
            if (ended || answer.closesConnection()) {
                disconnect();
            }
            Exchange next = waiting.poll();
            if (next == null) {
                idle.push(this);
            } else {
                start(next);
            }
            answered.onAnswer().accept(answer);
        }

        private void broke(IOException cause) {
            // A server may close an idle connection just as it is used. A fresh one gets no such excuse.
            boolean stale = reused && wire != null && wire.reader().isEmpty() && !(cause instanceof ProtocolException);
            disconnect();
            if (current == null) {
                return;
            }
            if (!stale) {
                throw failure(current, cause);
            }
            resent++;
            start(current);
        }

        private void disconnect() {
            if (wire != null) {
                wire.close();
                wire = null;
            }
        }

        @Override
        public void checkDeadline(long nowNanos) {
            if (current != null && nowNanos - startedNanos > timeout.toNanos()) {
                throw failure(current, new SocketTimeoutException("no answer in " + timeout.toMillis() + " ms"));
            }
        }

        private UncheckedIOException failure(Exchange exchange, IOException cause) {
            String where = server.getHostString() + ":" + server.getPort();
            return new UncheckedIOException(
                    exchange.request() + " to " + where + " failed: " + cause.getMessage(), cause);
        }
    }
}
