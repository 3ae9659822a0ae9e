package io.paystream.channels.wechat;

import static io.paystream.channels.wechat.WechatFixture.to;
import static io.paystream.provider.Outcomes.expect;
import static io.paystream.provider.Outcomes.reported;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.paystream.money.Money;
import io.paystream.provider.Attempt;
import io.paystream.provider.PaidEvent;
import io.paystream.provider.RefundRequest;
import io.paystream.provider.Scene;
import io.paystream.provider.TransferOutcome;
import io.paystream.provider.statement.FetchOutcome;
import io.paystream.provider.statement.ReadOptions;
import io.paystream.provider.statement.StatementRequest;
import io.paystream.provider.statement.StatementRow;
import io.paystream.simulators.wechat.KeyMode;
import io.paystream.simulators.wire.SimulatorServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WechatFetchTest {
    /** The clock starts at 00:30 on this day in China, while it is still February in UTC. */
    private static final LocalDate DAY = LocalDate.of(2024, 3, 1);

    @AutoClose
    private final WechatFixture wechat = new WechatFixture(KeyMode.PUBLIC_KEY);

    private final ByteArrayOutputStream file = new ByteArrayOutputStream();

    private FetchOutcome fetch(LocalDate day, OutputStream into) throws IOException {
        return wechat.provider.fetchStatement(new StatementRequest(wechat.account(), day, Set.of()), into);
    }

    private void tradeAndWaitADay() {
        wechat.receive();
        wechat.advance(Duration.ofDays(1));
    }

    @Test
    void daysFileListsItsPaymentAndRefundOnceTheDayIsOver() throws IOException {
        PaidEvent receipt = wechat.receive();
        RefundRequest refund = wechat.refundOf(receipt, 300);
        wechat.provider.refund(refund);
        assertThat(fetch(DAY, file)).isEqualTo(new FetchOutcome.NotReady());
        wechat.advance(Duration.ofDays(1));
        wechat.receive();

        assertThat(fetch(DAY, file)).isEqualTo(new FetchOutcome.Fetched("wechat-1900000101-2024-03-01.csv"));
        assertThat(file.toString(UTF_8))
                .hasLineCount(5)
                .contains("`2024-03-01 00:30:00", receipt.receiptId(), refund.refundNo())
                .endsWith("`2,`8.20,`3.00,`0.00,`0.03000,`8.20,`3.00\r\n");
    }

    @Test
    void readerFindsTheSameIdsAndAmountsInTheFetchedFile(@TempDir Path folder) throws IOException {
        String subject = "Tea,`green` \"龙井\" \\";
        Attempt attempt =
                wechat.open(wechat.request(Scene.H5, subject, Duration.ofHours(1), WechatFixture.CALLBACK_URL));
        PaidEvent receipt = reported(wechat.verify(wechat.pay(attempt)));
        RefundRequest refund = wechat.refundOf(receipt, 300);
        String refundId = expect(TransferOutcome.Succeeded.class, wechat.provider.refund(refund))
                .providerRef();
        wechat.advance(Duration.ofDays(1));
        fetch(DAY, file);
        var options =
                new ReadOptions(wechat.provider.statementOwner(wechat.account()).orElseThrow(), DAY, Map.of());

        List<StatementRow> rows = new ArrayList<>();
        new WechatStatementReader()
                .read(Files.write(folder.resolve("bill.csv"), file.toByteArray()), options, rows::add);

        assertThat(rows)
                .extracting(StatementRow::ref, StatementRow::channelRef, StatementRow::amount, StatementRow::fee)
                .containsExactly(
                        tuple(attempt.ref(), receipt.receiptId(), receipt.amount(), Money.of(5, "CNY")),
                        tuple(refund.refundNo(), refundId, refund.amount(), Money.of(-2, "CNY")));
    }

    @Test
    void idleDayHasNoTradesOnlyOnceItsFileIsDue() throws IOException {
        assertThat(fetch(DAY.minusDays(1), file)).isEqualTo(new FetchOutcome.NotReady());
        wechat.advance(Duration.ofHours(10));
        assertThat(fetch(DAY.minusDays(1), file)).isEqualTo(new FetchOutcome.NoTrades());
        wechat.refuseNext(to("GET", "/tradebill"), 400, "STATEMENT_CREATING");
        assertThat(fetch(DAY.minusDays(1), file)).isEqualTo(new FetchOutcome.NotReady());
    }

    @Test
    void dayOfLongAgoIsUnavailable() throws IOException {
        assertThat(fetch(DAY.minusMonths(4), file)).isInstanceOf(FetchOutcome.Unavailable.class);
    }

    @Test
    void fileThatIsAlteredOrCutOffDoesNotCount() throws IOException {
        tradeAndWaitADay();

        wechat.simulator.answerNext(to("GET", "/billdownload"), SimulatorServer.Response.of(200, "text/plain", "交易时间"));
        assertThat(expect(FetchOutcome.Unknown.class, fetch(DAY, file)).cause()).contains("hash");
        wechat.simulator.server().loseNextReply(to("GET", "/billdownload"));
        assertThat(expect(FetchOutcome.Unknown.class, fetch(DAY, file)).cause()).contains("did not answer");
    }

    @Test
    void downloadAddressOfAnybodyElseIsNotFollowed() throws IOException {
        tradeAndWaitADay();
        var visits = new AtomicInteger();
        try (var stranger = new SimulatorServer(
                _ -> SimulatorServer.Response.of(200, "text/plain", "visit " + visits.incrementAndGet()))) {
            String reply = "{\"hash_type\":\"SHA1\",\"hash_value\":\"00\",\"download_url\":\"" + stranger.url() + "\"}";
            wechat.answerNext(to("GET", "/tradebill"), 200, reply);

            assertThat(expect(FetchOutcome.Unknown.class, fetch(DAY, file)).cause())
                    .contains("download_url");
            assertThat(visits).hasValue(0);
        }
    }

    @Test
    void failureToWriteIsTheCallersToHandle() throws IOException {
        tradeAndWaitADay();
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();

        assertThatThrownBy(() -> fetch(DAY, closed)).isInstanceOf(IOException.class);
    }
}
