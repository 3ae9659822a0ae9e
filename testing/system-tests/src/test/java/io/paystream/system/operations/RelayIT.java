package io.paystream.system.operations;

import static io.paystream.system.harness.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import io.paystream.client.NewOrder;
import io.paystream.client.Order;
import io.paystream.relay.OutboxRelay;
import io.paystream.service.Service;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.FakeReport;
import io.paystream.system.harness.Receiver;
import io.paystream.system.harness.Shop;
import io.paystream.system.harness.Topic;
import io.paystream.system.harness.Transaction;
import io.paystream.system.harness.Webhook;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Both relays, and the ways in which one loses its place. */
class RelayIT {
    private static final Service RELAY = OutboxRelay.SERVICE;
    private static final String CREATED = "order.created";
    private static final Duration TAKEOVER = Duration.ofSeconds(15);

    @RegisterExtension
    static final Deployment deployment = Deployment.monitored(Map.of("PAYSTREAM_RELAY_MODE", "stream"));

    private final Shop shop = deployment.newShop();
    private final Management relay = new Management(deployment, RELAY);
    private final Rounds rounds = new Rounds(deployment);

    @Test
    void bothModesGiveTheSameRecordsAndSwitchingLosesNone() {
        use("stream");
        Order order = shop.order(
                NewOrder.forAmount(Shop.newRef(), 1000, "USD", "茶 \"🍵\" \\").method("fake"));
        for (int attempt = 0; attempt < 3; attempt++) {
            deployment.fake().report(FakeReport.failed(shop.read(order)));
            shop.awaitSettled(order, attempt + 1);
            shop.retry(order);
        }
        List<Seen> created = Seen.await(deployment, CREATED, order, 1);
        List<Seen> failed = Seen.await(deployment, "payment.failed", order, 3);

        // Nothing is confirmed within a minute, so each relay that starts over sends it all again.
        for (String mode : List.of("poll", "stream")) {
            int times = mode.equals("poll") ? 2 : 3;
            deployment.stop(RELAY);
            Order waiting = shop.order();
            use(mode);

            assertThat(Seen.await(deployment, CREATED, waiting, 1)).isNotEmpty();
            assertThat(Seen.await(deployment, CREATED, order, times)).containsOnly(created.get(0));
            assertThat(Seen.await(deployment, "payment.failed", order, 3 * times))
                    .endsWith(failed.toArray(Seen[]::new));
            assertThat(deployment.count(
                            "select count(*) from pg_replication_slots where database = current_database()"))
                    .as("A slot that nobody reads would fill the disk")
                    .isEqualTo(mode.equals("poll") ? 0 : 1);
        }
        assertThat(deployment.count("select count(*) from outbox_unsent")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"stream", "poll"})
    void aTransactionThatCommitsLateIsNeitherMissedNorWaitedFor(String mode) {
        use(mode);
        String key = Shop.newRef();
        Transaction late = beginWriting(key);

        Receiver receiver = shop.listen("payment.succeeded");
        Order overtaking = shop.paidOrder();
        assertThat(receiver.await(1)).map(Webhook::orderNo).containsExactly(overtaking.orderNo());
        late.sql("commit").update();

        assertThat(deployment.topic("paystream.heartbeat").await(key, 1)).hasSize(1);
    }

    @Tag("long")
    @ParameterizedTest
    @CsvSource({"stream, poll", "poll, stream"})
    void aTransactionThatSpansASwitchIsNotMissed(String from, String to) {
        use(from);
        String key = Shop.newRef();
        Transaction late = beginWriting(key);

        deployment.restartWith("PAYSTREAM_RELAY_MODE", to, RELAY);
        late.awaitWaiter();
        late.sql("commit").update();

        assertThat(deployment.topic("paystream.heartbeat").await(key, 1)).isNotEmpty();
    }

    @Test
    void aDroppedSlotAndLostOffsetsCostOnlyRepeatsOfWhatWasUnconfirmed() {
        use("stream");
        Order confirmed = shop.order();
        rounds.confirm();

        deployment.stop(RELAY);
        Order behindTheSlot = shop.order();
        eventually(() -> assertThat(deployment.count("""
                select count(pg_drop_replication_slot(slot_name)::text) from pg_replication_slots
                where database = current_database() and not active""")).isOne());
        deployment.start(RELAY);
        assertThat(Seen.await(deployment, CREATED, behindTheSlot, 1)).hasSize(1);

        deployment.stop(RELAY);
        Order behindTheOffsets = shop.order();
        eventually(() ->
                assertThat(deployment.sql("delete from relay_offsets").update()).isOne());
        deployment.start(RELAY);

        Topic topic = deployment.topic(CREATED);
        assertThat(Seen.await(topic, behindTheOffsets, 1)).isNotEmpty();
        assertThat(Seen.await(topic, shop.order(), 1)).isNotEmpty();
        assertThat(Seen.await(topic, confirmed, 1)).hasSize(1);
    }

    @Tag("long")
    @Test
    void offsetsLostUnderARunningRelayDoNotStopTheSlot() {
        use("stream");
        shop.paidOrder();

        eventually(() ->
                assertThat(deployment.sql("delete from relay_offsets").update()).isOne());

        Seen.await(deployment, CREATED, shop.order(), 1);
        String written = deployment
                .sql("select pg_current_wal_lsn()::text")
                .query(String.class)
                .single();
        eventually(() -> assertThat(deployment.count(
                        "select count(*) from pg_replication_slots where database = current_database() and confirmed_flush_lsn >= ?::pg_lsn",
                        written))
                .isOne());
    }

    @ParameterizedTest
    @ValueSource(strings = {"stream", "poll"})
    void aStandbyIsHealthyAndTakesOver(String mode) {
        use(mode);
        deployment.startAnother(RELAY);

        deployment.stop(RELAY);
        Order order = shop.order();
        assertTimeout(TAKEOVER, () -> Seen.await(deployment, CREATED, order, 1));

        deployment.start(RELAY);
        relay.awaitHealth(200);
        assertThat(relay.metric("paystream_relay_active")).isZero();
    }

    @Test
    void rowsThatAFrozenPollerHasClaimedAreTakenFromIt() {
        use("poll");
        deployment.stop(RELAY);
        Order order = shop.order();
        Transaction frozen = deployment.begin();
        frozen.sql("set application_name = 'paystream outbox-relay'").update();
        assertThat(frozen.sql("delete from outbox_unsent").update()).isPositive();

        deployment.start(RELAY);

        assertTimeout(TAKEOVER, () -> Seen.await(deployment, CREATED, order, 1));
    }

    @Tag("long")
    @Test
    void anEngineThatRunsButPassesNothingOnFailsHealthAndStaysSo() {
        use("stream");
        deployment.sql("alter publication paystream_outbox drop table outbox").update();
        // The slot passes this order by, so only the audit can bring it.
        Order skipped = shop.order();
        try {
            relay.awaitHealth(503);
            staysUnhealthy(Duration.ofSeconds(8));
        } finally {
            deployment
                    .sql("alter publication paystream_outbox add table outbox")
                    .update();
        }

        relay.awaitHealth(200);
        assertThat(Seen.await(deployment, CREATED, skipped, 1)).isNotEmpty();
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(strings = {"stream", "poll"})
    void aRelayThatDiesOfARefusedRecordFailsHealthUntilKafkaTakesIt(String mode) {
        use(mode);
        Brokers.limitRecordSize(deployment, "order.canceled", 100);
        Order order = shop.cancel(shop.order());
        try {
            relay.awaitHealth(503);
            staysUnhealthy(Duration.ofMillis(1500));
        } finally {
            Brokers.limitRecordSize(deployment, "order.canceled", 1_000_000);
        }

        assertThat(Seen.await(deployment, "order.canceled", order, 1)).isNotEmpty();
        relay.awaitHealth(200);
    }

    /** Although it is started again meanwhile. */
    private void staysUnhealthy(Duration duration) {
        await().pollInSameThread()
                .dontCatchUncaughtExceptions()
                .during(duration)
                .atMost(duration.plusSeconds(10))
                .until(() -> relay.health().statusCode() == 503);
    }

    private static Transaction beginWriting(String key) {
        Transaction transaction = deployment.begin();
        transaction
                .sql(
                        "insert into outbox (id, topic, key, created_at, payload) values (:key, 'paystream.heartbeat', :key, now(), '{}')")
                .param("key", key)
                .update();
        return transaction;
    }

    private void use(String mode) {
        if (!mode.equals(deployment.variable("PAYSTREAM_RELAY_MODE"))) {
            deployment.restartWith("PAYSTREAM_RELAY_MODE", mode, RELAY);
        }
        deployment.start(RELAY);
        eventually(() -> assertThat(relay.metric("paystream_relay_active")).isOne());
    }
}
