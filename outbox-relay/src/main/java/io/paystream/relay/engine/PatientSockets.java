package io.paystream.relay.engine;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.net.SocketFactory;

/**
 * Debezium asks the driver for changes over and over, and the driver waits a millisecond on its socket each time. These
 * sockets wait longer the longer they have been silent, and still wake with the first byte.
 */
public final class PatientSockets extends SocketFactory {
    private static final int DRIVERS_GLANCE_MS = 1;
    // The driver is locked meanwhile, so the report of the slot's position waits too.
    private static final int MAX_WAIT_MS = 100;
    private static final long QUICK_NANOS = 1_000_000;
    /** More than the messages of a transaction with one event. */
    private static final int STREAMING_AFTER = 3;

    @Override
    public Socket createSocket() {
        return new PatientSocket();
    }

    @Override
    public Socket createSocket(String host, int port) {
        throw connectsLater();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw connectsLater();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
        throw connectsLater();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
        throw connectsLater();
    }

    private static UnsupportedOperationException connectsLater() {
        return new UnsupportedOperationException("The driver connects its sockets itself");
    }

    private static final class PatientSocket extends Socket {
        private volatile long heardNanos = System.nanoTime();

        @Override
        public synchronized void setSoTimeout(int millis) throws SocketException {
            long silentMs = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - heardNanos);
            super.setSoTimeout(
                    millis == DRIVERS_GLANCE_MS ? (int) Math.min(MAX_WAIT_MS, millis + silentMs / 2) : millis);
        }

        @Override
        public InputStream getInputStream() throws IOException {
            return new FilterInputStream(super.getInputStream()) {
                private int quickReads;

                @Override
                public int read(byte[] into, int offset, int length) throws IOException {
                    // Postgres sends each row by itself. Woken for each, this thread would take turns with it at a
                    // core.
                    if (quickReads > STREAMING_AFTER && in.available() == 0) {
                        LockSupport.parkNanos(QUICK_NANOS);
                        quickReads = 0;
                    }
                    int count = in.read(into, offset, length);
                    long now = System.nanoTime();
                    quickReads = now - heardNanos < QUICK_NANOS ? quickReads + 1 : 0;
                    heardNanos = now;
                    return count;
                }
            };
        }
    }
}
