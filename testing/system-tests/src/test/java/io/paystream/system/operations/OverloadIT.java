package io.paystream.system.operations;

import static io.paystream.system.harness.Concurrently.inBackground;
import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.harness.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.client.Response;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.FakeReport;
import io.paystream.system.harness.Shop;
import io.paystream.system.harness.Transaction;
import io.paystream.system.money.Desk;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OverloadIT {
    @RegisterExtension
    static final Deployment deployment = Deployment.shared();

    private final Desk admin = Desk.admin(deployment);
    private final Shop shop = deployment.newShop();
    private final Shop neighbour = deployment.newShop(shop.merchantId(), "test");
    private final List<Socket> stalled = new ArrayList<>();

    @AfterEach
    void hangUp() throws IOException {
        for (Socket socket : stalled) {
            socket.close();
        }
    }

    @Test
    void anAppOverItsRateIsToldToWaitAndNothingIsKeptOfTheRequest() {
        Order earlier = shop.order();
        setRate(admin, 1).requireSuccess();

        var refused = new AtomicReference<Map<String, Object>>();
        Response answer = eventually(
                () -> {
                    refused.set(Shop.teaFields());
                    return create(refused.get());
                },
                latest -> assertThat(latest.status()).isEqualTo(429));

        assertToldToWait(answer, 429, "rate_limited");
        assertThat(together(10, _ -> neighbour.api().get("/methods").status())).containsOnly(200);
        deployment.fake().pay(earlier);
        setRate(admin, 1000).requireSuccess();
        assertThat(create(refused.get()).status()).isEqualTo(201);
    }

    @Test
    void aMerchantCannotRaiseItsOwnRate() {
        assertRefused(setRate(admin.hire("merchant", shop.merchantId()), 50_000), 403, "forbidden");
        assertRefused(setRate(admin, 0), 400, "invalid_field", "max_requests_per_second");
    }

    @Test
    void anAppWithTooManyRequestsInFlightCrowdsOutNobody() throws IOException {
        Order earlier = shop.order();
        for (int i = 0; i < 255; i++) {
            stallARequest();
        }
        assertThat(shop.api().get("/methods").status()).isEqualTo(200);

        // One that arrives beside the question is refused in its place, so each try adds another.
        eventually(() -> {
            stallARequest();
            assertThat(shop.api().get("/methods").status()).isEqualTo(429);
        });

        Map<String, Object> tea = Shop.teaFields();
        assertToldToWait(create(tea), 429, "rate_limited");
        assertThat(neighbour.paidOrder().status()).isEqualTo(OrderStatus.PAID);
        deployment.fake().pay(earlier);
        hangUp();
        eventually(() -> assertThat(create(tea).status()).isEqualTo(201));
    }

    @Test
    void newOrdersMakeWayForCallbacksThatWait() throws SQLException {
        Order order = shop.order();
        Transaction slowDisk = deployment.begin();
        slowDisk.sql("lock table reports in exclusive mode").update();
        CompletableFuture<Response> callback = inBackground(
                () -> deployment.fake().callback(FakeReport.paid(order).json()));

        // An empty order costs nothing while it is let in.
        eventually(
                () -> assertThat(shop.api().post("/orders", Map.of()).status()).isEqualTo(503));
        Map<String, Object> tea = Shop.teaFields();
        assertToldToWait(create(tea), 503, "overloaded");
        assertThat(shop.read(order).status()).as("Reads go on").isEqualTo(OrderStatus.PENDING);
        slowDisk.close();

        assertThat(callback.join().status()).isEqualTo(200);
        eventually(() -> assertThat(create(tea).status()).isEqualTo(201));
    }

    private Response create(Map<String, Object> order) {
        return shop.api()
                .post(
                        "/orders",
                        order,
                        Map.of("Idempotency-Key", order.get("biz_ref").toString()));
    }

    private Response setRate(Desk operator, int perSecond) {
        return operator.send("PATCH", "/apps/" + shop.appId(), "{'max_requests_per_second': ?}", perSecond);
    }

    /** Sends a request's head and never its body. */
    private void stallARequest() throws IOException {
        var socket =
                new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(deployment.variable("PAYSTREAM_PORT")));
        stalled.add(socket);
        socket.getOutputStream()
                .write(("POST /api/v2/orders HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\nAuthorization: Bearer "
                                + shop.key() + "\r\n\r\n")
                        .getBytes(UTF_8));
    }

    private static void assertToldToWait(Response answer, int status, String code) {
        assertRefused(answer, status, code);
        assertThat(answer.headers().firstValue("Retry-After")).contains("1");
    }
}
