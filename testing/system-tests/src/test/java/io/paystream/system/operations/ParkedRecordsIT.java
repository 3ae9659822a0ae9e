package io.paystream.system.operations;

import static io.paystream.system.harness.Eventually.atLeast;
import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.harness.Refusals.assertRefused;
import static io.paystream.system.money.Documents.assertHas;
import static io.paystream.system.money.Documents.json;
import static io.paystream.system.money.Documents.texts;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.core.common.Ids;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.Shop;
import io.paystream.system.harness.Transaction;
import io.paystream.system.money.Desk;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class ParkedRecordsIT {
    private static final String PAID_EVENTS = "paystream.paid-events";
    private static final String REPORT = """
                insert into reports (id, account_id, source, received_at, traceparent, raw_body, order_no, attempt_no,
                  provider_ref, receipt_id, status, amount_minor, currency)
                select ?, account_id, 'callback', now(), ?, '', order_no, order_no || '001', provider_ref, provider_ref, 'succeeded', 1000, 'USD'
                from attempts where order_no = ?""";

    @RegisterExtension
    static final Deployment deployment = Deployment.shared();

    private final Desk admin = Desk.admin(deployment);
    private final Shop shop = deployment.newShop();

    @Test
    void aReplayActsOnARowThatExistsByThenAndParksTheRestAnew() {
        Order order = shop.order();
        String reportId = "rep_" + Shop.newRef();
        String early = park(PAID_EVENTS, json("{'report_id': ?}", reportId));
        List<String> unreadable = Stream.of(PAID_EVENTS, "payment.succeeded", "paystream.webhook-retry.5s")
                .map(topic -> park(topic, "\0茶"))
                .toList();
        assertHas(find(early), "{'status': 'parked', 'reason': 'it names no stored report', 'replays': 0}");
        assertThat(find(unreadable.get(0)).get("value").asString()).isEqualTo("\\000\\350\\214\\266");
        deployment
                .sql(REPORT)
                .params(reportId, Ids.newTraceparent(), order.orderNo())
                .update();
        Stream.concat(Stream.of(early), unreadable.stream())
                .forEach(id -> admin.create("/parked-records/" + id + "/replay", "{}"));

        eventually(() -> assertHas(find(early), "{'status': 'replayed', 'replays': 1}"));
        assertThat(shop.read(order).status()).isEqualTo(OrderStatus.PAID);
        unreadable.forEach(id -> eventually(() -> assertHas(find(id), "{'status': 'parked', 'replays': 1}")));
    }

    /** Postgres streams a commit just before others can see it. */
    @Test
    void aRecordThatOvertakesItsCommitIsNotParked() {
        Order held = shop.order();
        Order overtaken = shop.order();
        String visible = "rep_" + Shop.newRef();
        String invisible = "rep_" + Shop.newRef();
        String key = Shop.newRef();
        deployment
                .sql(REPORT)
                .params(visible, Ids.newTraceparent(), held.orderNo())
                .update();
        Transaction late = deployment.begin();
        late.sql(REPORT)
                .params(invisible, Ids.newTraceparent(), overtaken.orderNo())
                .update();
        // The listener has looked for both reports by the time that it waits for this order.
        late.sql("update orders set subject = subject where order_no = ?")
                .param(held.orderNo())
                .update();

        deployment
                .topic(PAID_EVENTS)
                .write(key, List.of(json("{'report_id': ?}", invisible), json("{'report_id': ?}", visible)));
        late.awaitWaiter();
        late.sql("commit").update();

        eventually(() -> assertThat(shop.read(overtaken).status()).isEqualTo(OrderStatus.PAID));
        assertThat(texts(admin.list("/parked-records"), "key")).doesNotContain(key);
    }

    @Test
    void onlyAnAdminDismissesOneAndThenItIsKeptButNotCounted() {
        String id = park(PAID_EVENTS, "junk");
        String dismiss = "/parked-records/" + id + "/dismiss";
        long parked = admin.get("/pipeline").get("parked_records").asLong();

        assertRefused(admin.hire("finance").post(dismiss, "{'reason': 'Junk'}"), 403, "forbidden");
        assertRefused(admin.hire("merchant", shop.merchantId()).fetch("/parked-records"), 403, "forbidden");
        assertRefused(admin.post("/parked-records/prk_0/replay", "{}"), 404, "not_found");
        assertThat(admin.post(dismiss, "{}").status()).as("It takes a reason").isEqualTo(400);
        admin.create(dismiss, "{'reason': 'Junk'}");

        assertHas(find(id), "{'status': 'dismissed', 'value': 'junk', 'value_bytes': 4}");
        assertThat(texts(admin.list("/parked-records?status=parked"), "id")).doesNotContain(id);
        assertThat(admin.get("/pipeline").get("parked_records").asLong()).isEqualTo(parked - 1);
    }

    /** Gives the id under which it is listed. */
    private String park(String topic, String value) {
        String key = Shop.newRef();
        deployment.topic(topic).write(key, value);
        String path = "/parked-records?topic=" + deployment.variable("PAYSTREAM_KAFKA_TOPIC_PREFIX") + topic;
        return atLeast(
                        1,
                        () -> admin.list(path).stream()
                                .filter(record -> record.get("key").asString().equals(key))
                                .toList())
                .get(0)
                .get("id")
                .asString();
    }

    private JsonNode find(String id) {
        return admin.list("/parked-records").stream()
                .filter(record -> record.get("id").asString().equals(id))
                .findFirst()
                .orElseThrow();
    }
}
