package io.paystream.channels.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class BoundedDnsTest {
    private final CompletableFuture<List<InetAddress>> answer = new CompletableFuture<>();
    private final BoundedDns dns = new BoundedDns(_ -> answer.join());

    @Test
    @Timeout(5)
    void aLookupThatHangsEndsAtTheCallersDeadline() throws UnknownHostException {
        Deadline deadline = Deadline.after(Duration.ofMillis(20));

        assertThatThrownBy(() -> BoundedDns.within(deadline, () -> dns.lookup("channel.invalid")))
                .isInstanceOf(UnknownHostException.class)
                .hasCauseInstanceOf(TimeoutException.class);

        answer.complete(List.of(InetAddress.getLoopbackAddress()));
        assertThat(dns.lookup("channel.invalid")).containsExactly(InetAddress.getLoopbackAddress());
    }
}
