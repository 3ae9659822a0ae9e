package io.paystream.faults.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paystream.embedded.Loopback;
import java.io.Closeable;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LinkTest {
    private final ServerSocket target = new ServerSocket();
    private final Socket client = new Socket();
    private Link link;
    private Socket server;

    LinkTest() throws IOException {}

    @BeforeEach
    void connect() throws IOException {
        target.bind(Loopback.at(0));
        link = new Link(target.getLocalPort());
        client.connect(Loopback.at(link.port()));
        server = target.accept();
        // The target can accept before the link knows that it is connected.
        server.getOutputStream().write(1);
        assertThat(client.getInputStream().read()).isOne();
    }

    @AfterEach
    void close() throws IOException {
        for (Closeable open : List.<Closeable>of(link::close, client, server, target)) {
            open.close();
        }
    }

    @Test
    void aCutEndsOldAndNewConnections() throws IOException {
        assertThat(link.carries(server.getPort())).isTrue();

        link.cut();

        assertThat(client.getInputStream().read()).isEqualTo(-1);
        assertThat(server.getInputStream().read()).isEqualTo(-1);
        try (Socket another = new Socket()) {
            another.connect(Loopback.at(link.port()));
            assertThat(another.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void aStallHidesBytesAndAGoodbyeUntilItEnds() throws IOException {
        link.stall();
        client.getOutputStream().write(7);
        client.close();

        server.setSoTimeout(100);
        assertThatThrownBy(server.getInputStream()::read).isInstanceOf(SocketTimeoutException.class);

        link.restore();
        server.setSoTimeout(0);
        assertThat(server.getInputStream().readAllBytes()).containsExactly(7);
    }
}
