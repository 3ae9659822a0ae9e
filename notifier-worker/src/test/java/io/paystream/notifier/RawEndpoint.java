package io.paystream.notifier;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An endpoint on loopback that writes its answers byte by byte, so that it can break HTTP as no real server lets it. */
final class RawEndpoint implements AutoCloseable {
    interface Reply {
        void writeTo(OutputStream wire) throws IOException, InterruptedException;
    }

    record Request(Map<String, List<String>> headers, String body) {
        String header(String name) {
            return headers.get(name).get(0);
        }
    }

    final List<Request> requests = new CopyOnWriteArrayList<>();
    final List<Socket> connections = new CopyOnWriteArrayList<>();

    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile Reply reply = text("HTTP/1.1 204 No Content\r\n\r\n");

    RawEndpoint() throws IOException {
        threads.execute(this::accept);
    }

    static Reply text(String text) {
        return wire -> wire.write(text.getBytes(ISO_8859_1));
    }

    /** The start, and then the piece again and again, until the caller hangs up. */
    static Reply endless(String start, String piece, long pauseMillis) {
        return wire -> {
            text(start).writeTo(wire);
            while (true) {
                text(piece).writeTo(wire);
                Thread.sleep(pauseMillis);
            }
        };
    }

    void answer(Reply next) {
        reply = next;
    }

    String url(String host) {
        return "http://" + host + ":" + server.getLocalPort() + "/webhooks";
    }

    private void accept() {
        try {
            while (true) {
                Socket connection = server.accept();
                connections.add(connection);
                threads.execute(() -> serve(connection));
            }
        } catch (IOException _) {
            // The test is over.
        }
    }

    private void serve(Socket connection) {
        try (connection) {
            while (true) {
                requests.add(read(connection.getInputStream()));
                reply.writeTo(connection.getOutputStream());
            }
        } catch (IOException | InterruptedException _) {
            // The caller hung up, or the test is over.
        }
    }

    private static Request read(InputStream wire) throws IOException {
        var head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            int next = wire.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        head.toString()
                .strip()
                .lines()
                .skip(1)
                .map(line -> line.split(": ", 2))
                .forEach(header -> headers.put(header[0], List.of(header[1])));
        int length = Integer.parseInt(
                headers.getOrDefault("Content-Length", List.of("0")).get(0));
        return new Request(headers, new String(wire.readNBytes(length), UTF_8));
    }

    @Override
    public void close() throws IOException {
        server.close();
        for (Socket connection : connections) {
            connection.close();
        }
        threads.shutdownNow();
    }
}
