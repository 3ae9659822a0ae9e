package io.paystream.embedded;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/** The address that both servers listen on, and free ports on it. */
public final class Loopback {
    public static final String HOST = "127.0.0.1";

    // Below the range that the kernel gives to outgoing connections, which could take a stopped server's port.
    private static final int FIRST_PORT = 20_000;
    private static final int PORT_COUNT = 10_000;

    private static int cursor = ThreadLocalRandom.current().nextInt(PORT_COUNT);

    private Loopback() {}

    /** Moves on with each call, so that servers starting side by side in this JVM get different ports. */
    public static synchronized int freePort() {
        for (int tried = 0; tried < PORT_COUNT; tried++) {
            cursor = (cursor + 1) % PORT_COUNT;
            if (isFree(FIRST_PORT + cursor)) {
                return FIRST_PORT + cursor;
            }
        }
        throw new StartupException("There is no free port on " + HOST + ".");
    }

    @SuppressWarnings("AddressSelection") // The servers bind this literal, even where the JVM prefers IPv6.
    public static InetSocketAddress at(int port) {
        return new InetSocketAddress(HOST, port);
    }

    static boolean isFree(int port) {
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(at(port));
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    static void requireFree(int port, String server) {
        if (!isFree(port)) {
            throw new StartupException(server + " cannot start again: another program has taken port " + port + ".");
        }
    }
}
