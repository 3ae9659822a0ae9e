package io.paystream.channels.unionpay;

import static io.paystream.provider.Outcomes.expect;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.provider.PaidEvent;
import io.paystream.provider.PayoutRequest;
import io.paystream.provider.RefundRequest;
import io.paystream.provider.TransferOutcome;
import io.paystream.provider.statement.FetchOutcome;
import io.paystream.provider.statement.ReadOptions;
import io.paystream.provider.statement.StatementRequest;
import io.paystream.provider.statement.StatementRow;
import io.paystream.simulators.unionpay.Holder;
import io.paystream.simulators.unionpay.Parties;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnionPayDownloadTest {
    /** The test clock starts at half past midnight of this day in Beijing. */
    private static final LocalDate DAY = LocalDate.of(2024, 3, 1);

    private static final Duration UNTIL_CUT_OFF = Duration.ofHours(22).plusMinutes(30);

    @AutoClose
    private final UnionPayFixture unionPay = new UnionPayFixture().payingOut();

    private final ByteArrayOutputStream file = new ByteArrayOutputStream();

    @Test
    void aDayEndsAt2300AndItsZipListsWhatMoved(@TempDir Path folder) throws IOException {
        PaidEvent first = unionPay.receive();
        RefundRequest refund = unionPay.refundOf(first, UnionPayFixture.newNumber(), 500);
        PayoutRequest payout = unionPay.payoutTo(UnionPayFixture.RECIPIENT);
        String refundRef = expect(
                        TransferOutcome.Succeeded.class, unionPay.provider().refund(refund))
                .providerRef();
        String payoutRef = expect(
                        TransferOutcome.Succeeded.class, unionPay.provider().payOut(payout))
                .providerRef();
        unionPay.advance(UNTIL_CUT_OFF.minusSeconds(1));
        PaidEvent last = unionPay.receive();
        assertThat(fetch(unionPay.provider())).isEqualTo(new FetchOutcome.NotReady());
        unionPay.advance(Duration.ofSeconds(1));
        unionPay.receive();

        assertThat(fetch(unionPay.provider())).isEqualTo(new FetchOutcome.Fetched(Parties.MER_ID + "_20240301.zip"));

        List<StatementRow> rows = new ArrayList<>();
        String owner = unionPay.provider().statementOwner(unionPay.account()).orElseThrow();
        new UnionPayStatementReader()
                .read(
                        Files.write(folder.resolve("day.zip"), file.toByteArray()),
                        new ReadOptions(owner, DAY, Map.of()),
                        rows::add);
        assertThat(rows)
                .extracting(row -> List.<Object>of(
                        row.type(),
                        row.ref(),
                        row.channelRef(),
                        row.amount().minorUnits(),
                        row.fee().minorUnits()))
                .containsExactly(
                        List.of(StatementRow.Type.PAYMENT, first.attemptNo(), first.receiptId(), 820L, 5L),
                        List.of(StatementRow.Type.REFUND, refund.refundNo(), refundRef, 500L, -3L),
                        List.of(StatementRow.Type.PAYOUT, payout.payoutNo(), payoutRef, 820L, 100L),
                        List.of(StatementRow.Type.PAYMENT, last.attemptNo(), last.receiptId(), 820L, 5L));
        assertThat(rows.get(3).time()).isEqualTo(last.paidAt());
    }

    @Test
    void aMissingFileIsLateThenAnIdleDayThenTooOldToAskFor() {
        unionPay.advance(UNTIL_CUT_OFF.plus(StatementDownload.LATEST_ARRIVAL).minusSeconds(1));
        assertThat(fetch(unionPay.provider())).isEqualTo(new FetchOutcome.NotReady());
        unionPay.advance(Duration.ofSeconds(1));
        assertThat(fetch(unionPay.provider())).isEqualTo(new FetchOutcome.NoTrades());
        unionPay.advance(Duration.ofDays(360));
        expect(FetchOutcome.Unavailable.class, fetch(unionPay.provider()));
    }

    @Test
    void aFileThatIsForgedCutShortOrOfAnotherDayIsUnknown() {
        unionPay.advance(Duration.ofDays(2));
        // The deflated form of the two letters PK.
        String content = "eJwL8AYAAO0AnA==";

        expect(FetchOutcome.Fetched.class, fetchScripted(Parties.UNIONPAY, content, "0301"));
        assertThat(file.toString(US_ASCII)).isEqualTo("PK");
        assertThat(List.of(
                        fetchScripted(Parties.MERCHANT, content, "0301"),
                        fetchScripted(Parties.UNIONPAY, content, "0302"),
                        fetchScripted(Parties.UNIONPAY, content.substring(0, 8), "0301"),
                        fetchScripted(Parties.UNIONPAY, "", "0301"),
                        fetchScripted(Parties.UNIONPAY, "UEs=", "0301")))
                .hasOnlyElementsOfType(FetchOutcome.Unknown.class);
        unionPay.setOutage(true);
        expect(FetchOutcome.Unknown.class, fetch(unionPay.provider()));
    }

    private FetchOutcome fetchScripted(Holder signer, String content, String settleDate) {
        return unionPay.askScripted(
                signer, _ -> Map.of("respCode", "00", "fileContent", content, "settleDate", settleDate), this::fetch);
    }

    private FetchOutcome fetch(UnionPayProvider provider) {
        try {
            return provider.fetchStatement(new StatementRequest(unionPay.account(), DAY, Set.of()), file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
