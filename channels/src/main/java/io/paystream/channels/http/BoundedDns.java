package io.paystream.channels.http;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import okhttp3.Dns;

/**
 * Gives up a name lookup at the caller's deadline. The system's lookup cannot be interrupted, so no timeout of OkHttp's
 * ends it. Only a new connection pays for the extra thread.
 */
final class BoundedDns implements Dns {
    // OkHttp looks a name up on the thread that executes the call, and tells the resolver nothing about that call.
    private static final ScopedValue<Deadline> DEADLINE = ScopedValue.newInstance();

    private final Dns resolver;

    BoundedDns(Dns resolver) {
        this.resolver = resolver;
    }

    static <T> T within(Deadline deadline, ScopedValue.CallableOp<T, IOException> exchange) throws IOException {
        return ScopedValue.where(DEADLINE, deadline).call(exchange);
    }

    @Override
    public List<InetAddress> lookup(String host) throws UnknownHostException {
        Deadline deadline = DEADLINE.isBound() ? DEADLINE.get() : Deadline.ofOneCall();
        var lookup = new FutureTask<>(() -> resolver.lookup(host));
        Thread.ofPlatform().name("channel-dns").daemon().start(lookup);
        try {
            return lookup.get(deadline.remainingMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw notResolved(host, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw notResolved(host, e);
        }
    }

    private static UnknownHostException notResolved(String host, Exception cause) {
        var failure = new UnknownHostException(host);
        failure.initCause(cause);
        return failure;
    }
}
