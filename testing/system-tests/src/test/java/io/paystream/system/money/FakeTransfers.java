package io.paystream.system.money;

import static io.paystream.system.harness.Eventually.atLeast;
import static io.paystream.system.money.Documents.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.api.ApiService;
import io.paystream.client.Order;
import io.paystream.core.db.Database;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.FakeChannel;
import java.util.List;

/** Decides how one fake account's refunds and payouts end, and reads the channel's own record of them. */
public record FakeTransfers(Deployment deployment, FakeChannel channel) {
    public record Sent(String status, long amountMinor, int timesSent) {}

    public static FakeTransfers ofPlatform(Deployment deployment) {
        return new FakeTransfers(deployment, deployment.fake());
    }

    /** For the later refunds of this order's latest attempt. */
    public void script(Order order, String result) {
        script(order.latestAttempt().orElseThrow().providerRef(), result);
    }

    public void script(String reference, String result) {
        String body = json("{'reference': ?, 'result': ?}", reference, result);
        deployment
                .api("no-key")
                .post("/fake/transfer-results?account_id=" + channel.accountId(), body, channel.signatureOf(body))
                .requireSuccess();
    }

    /** Changes a transfer that the channel has, and sends its notice. */
    public void turn(String transferNo, String result) {
        script(transferNo, result);
        sendNotice(transferNo);
    }

    public void sendNotice(String transferNo) {
        channel.callback(json("{'transfer_no': ?}", transferNo)).requireSuccess();
    }

    /** All that was sent under this number, or for this receipt or recipient. */
    public List<Sent> sent(String numberOrReference) {
        // From a pool, since many threads may poll this.
        return deployment
                .bean(ApiService.SERVICE, Database.class)
                .sql(
                        "select status, amount_minor, times_sent from fake_channel.transfers where account_id = ? and ? in (transfer_no, reference) order by 1, 2")
                .params(channel.accountId(), numberOrReference)
                .query((row, _) -> new Sent(row.getString(1), row.getLong(2), row.getInt(3)))
                .list();
    }

    public void awaitArrival(String transferNo) {
        atLeast(1, () -> sent(transferNo));
    }

    /** One transfer of this amount has left, and the channel was asked for it once. */
    public void assertSentOnce(String numberOrReference, long amountMinor) {
        assertThat(sent(numberOrReference)).containsExactly(new Sent("succeeded", amountMinor, 1));
    }
}
