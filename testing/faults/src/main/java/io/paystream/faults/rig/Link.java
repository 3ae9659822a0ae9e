package io.paystream.faults.rig;

import io.paystream.embedded.Loopback;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/** A TCP proxy to a loopback port, which stands for a network that can fail. */
public final class Link implements AutoCloseable {
    private enum State {
        UP,
        CUT,
        STALLED
    }

    private static final int BUFFER_BYTES = 32 * 1024;

    private final ServerSocket entrance = new ServerSocket();
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(Waiting.daemons("link"));
    private final int targetPort;
    private volatile State state = State.UP;

    Link(int targetPort) throws IOException {
        this.targetPort = targetPort;
        entrance.bind(Loopback.at(Loopback.freePort()), 256);
        threads.execute(this::accept);
    }

    public int port() {
        return entrance.getLocalPort();
    }

    /** Whether a connection that the target sees coming from this port is one of this link's. */
    public boolean carries(int sourcePort) {
        return sockets.stream().anyMatch(socket -> socket.getLocalPort() == sourcePort);
    }

    /** Closes every connection, and new ones too until it is restored. */
    public void cut() {
        change(State.CUT);
        sockets.forEach(this::drop);
    }

    /** Lets nothing through and tells neither side, not even that the other has gone, until it is restored. */
    public void stall() {
        change(State.STALLED);
    }

    public void restore() {
        change(State.UP);
    }

    private synchronized void change(State next) {
        state = next;
        notifyAll();
    }

    private synchronized void awaitFlow() throws InterruptedException {
        while (state == State.STALLED) {
            wait();
        }
    }

    private void accept() {
        try {
            while (true) {
                Socket client = entrance.accept();
                threads.execute(() -> connect(client));
            }
        } catch (IOException | RejectedExecutionException _) {
            // The link was closed.
        }
    }

    private void connect(Socket client) {
        Socket server = new Socket();
        try {
            for (Socket socket : List.of(client, server)) {
                sockets.add(socket);
                socket.setTcpNoDelay(true);
            }
            if (state != State.CUT) {
                server.connect(Loopback.at(targetPort));
                threads.execute(() -> pump(server, client));
                pump(client, server);
            }
        } catch (IOException | RejectedExecutionException _) {
            // The target is down, which the client learns from its closed connection.
        } finally {
            drop(client);
            drop(server);
        }
    }

    private void pump(Socket from, Socket to) {
        byte[] buffer = new byte[BUFFER_BYTES];
        try {
            while (true) {
                int count = read(from, buffer);
                awaitFlow();
                if (count < 0) {
                    return;
                }
                to.getOutputStream().write(buffer, 0, count);
            }
        } catch (IOException | InterruptedException _) {
            // One side has gone, and now the other hears of it.
        } finally {
            drop(from);
            drop(to);
        }
    }

    private static int read(Socket from, byte[] buffer) {
        try {
            return from.getInputStream().read(buffer);
        } catch (IOException _) {
            return -1;
        }
    }

    private void drop(Socket socket) {
        sockets.remove(socket);
        try {
            socket.close();
        } catch (IOException _) {
            // It is closed all the same.
        }
    }

    @Override
    public void close() throws IOException {
        entrance.close();
        cut();
        threads.shutdownNow();
    }
}
