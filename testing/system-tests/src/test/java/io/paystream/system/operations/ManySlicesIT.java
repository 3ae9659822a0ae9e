package io.paystream.system.operations;

import static io.paystream.system.harness.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.core.common.Ids;
import io.paystream.core.db.Sql;
import io.paystream.core.outbox.OutboxRecord;
import io.paystream.relay.OutboxRelay;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.Receiver;
import io.paystream.system.harness.Shop;
import io.paystream.system.money.Trader;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Work that is too large for one statement. The rows are written by SQL, with no orders behind them, and removed before the books are verified. */
class ManySlicesIT {
    @RegisterExtension
    static final Deployment deployment = Deployment.ofItsOwn();

    @Test
    void settlementPassesWhatIsHeldBackAndTakesAllTheRest() {
        Trader trader = new Trader(deployment, 0);
        trader.sell(1000);
        Instant start = deployment.now().minus(Duration.ofHours(3));
        addPending(trader, "held", 25_000, start, "1 millisecond", "no statement");
        addPending(trader, "tied", 21_000, start.plusSeconds(60), "0", null);
        addPending(trader, "late", 100, start.plusSeconds(120), "1 second", "no statement");

        trader.settleEarly();

        eventually(() -> assertThat(trader.settlements())
                .singleElement()
                .satisfies(settlement ->
                        assertThat(settlement.get("payments").asInt()).isEqualTo(21_001)));
        assertThat(deployment.count(
                        "select count(*) from pending_funds where account = ?", trader.account("merchant_pending")))
                .isEqualTo(25_100);
        deployment.sql("delete from pending_funds where remaining_minor = 0").update();
        deployment.sql("delete from settlement_items where net_minor = 0").update();
        deployment
                .sql("update settlements set payments = 1, gross_minor = 1000, fee_minor = 0")
                .update();
    }

    @Test
    void periodIsReplayedWholeAcrossPages() {
        Shop shop = deployment.newShop();
        Receiver receiver = shop.listen("order.expired");
        receiver.calls().pause();
        deployment.stop(OutboxRelay.SERVICE);
        List<String> ids = IntStream.range(0, 18_000)
                .mapToObj(n ->
                        Ids.at(OutboxRecord.EVENT_PREFIX, deployment.now().minus(Duration.ofDays(1 + n % 3))))
                .toList();
        deployment.sql("""
                insert into outbox (id, topic, key, sequence, audience, created_at, payload)
                select id, 'order.expired', 'bulk' || id, 1, ?, now(), '{}' from unnest(?::text[]) id""").params(shop.appId(), Sql.array(ids)).update();

        assertThat(receiver.calls().replayPeriod(Instant.EPOCH, deployment.now()))
                .isEqualTo(18_000);

        assertThat(deployment.count(
                        "select count(*) from deliveries where endpoint_id = ? and round = 0",
                        receiver.endpoint().id()))
                .isEqualTo(18_000);
        deployment.sql("delete from outbox where key like 'bulk%'").update();
        deployment.startStopped();
    }

    /** The fee takes all of each, so they need no postings. */
    private static void addPending(Trader trader, String name, int count, Instant from, String apart, String awaited) {
        deployment
                .sql("""
                insert into pending_funds
                select ? || n, ?, ?::timestamptz + n * ?::interval, 1, 1, 0, ?, n from generate_series(1, ?) n""")
                .params(name, trader.account("merchant_pending"), Sql.at(from), apart)
                .param(awaited)
                .param(count)
                .update();
    }
}
