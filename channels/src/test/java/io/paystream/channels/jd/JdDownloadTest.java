package io.paystream.channels.jd;

import static io.paystream.provider.Outcomes.expect;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paystream.provider.ChannelAccount;
import io.paystream.provider.PaidEvent;
import io.paystream.provider.RefundRequest;
import io.paystream.provider.TransferOutcome;
import io.paystream.provider.statement.FetchOutcome;
import io.paystream.provider.statement.ReadOptions;
import io.paystream.provider.statement.StatementRequest;
import io.paystream.provider.statement.StatementRow;
import io.paystream.simulators.wire.SimulatorServer.Response;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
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

class JdDownloadTest {
    /** The test clock starts at half past midnight of this day in Beijing. */
    private static final LocalDate DAY = LocalDate.of(2024, 3, 1);

    private static final Duration UNTIL_MIDNIGHT = Duration.ofHours(23).plusMinutes(30);

    @AutoClose
    private final JdFixture jd = new JdFixture();

    private final ChannelAccount account = jd.accountWith(jd.simulator().credentials());
    private final ByteArrayOutputStream file = new ByteArrayOutputStream();

    @Test
    void aDayEndsAtMidnightInBeijingAndItsZipListsWhatMoved(@TempDir Path folder) throws IOException {
        PaidEvent receipt = jd.receive();
        jd.advance(UNTIL_MIDNIGHT.minusSeconds(1));
        RefundRequest refund = jd.refundOf(receipt, 500);
        String refundRef = expect(TransferOutcome.Succeeded.class, jd.provider().refund(refund))
                .providerRef();
        assertThat(fetch(jd.provider(), account)).isEqualTo(new FetchOutcome.NotReady());
        jd.advance(Duration.ofSeconds(1));
        jd.receive();

        String name = expect(FetchOutcome.Fetched.class, fetch(jd.provider(), account))
                .fileName();

        List<StatementRow> rows = new ArrayList<>();
        String owner = jd.provider().statementOwner(account).orElseThrow();
        new JdStatementReader()
                .read(
                        Files.write(folder.resolve(name), file.toByteArray()),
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
                        List.of(StatementRow.Type.PAYMENT, receipt.attemptNo(), receipt.receiptId(), 820L, 5L),
                        List.of(StatementRow.Type.REFUND, refund.refundNo(), refundRef, 500L, -3L));
        assertThat(rows.get(0).time()).isEqualTo(receipt.paidAt());
    }

    @Test
    void aMissingFileIsLateAndThenAnIdleDay() {
        jd.advance(UNTIL_MIDNIGHT.plus(StatementDownload.LATEST_ARRIVAL).minusSeconds(1));
        assertThat(fetch(jd.provider(), account)).isEqualTo(new FetchOutcome.NotReady());
        jd.advance(Duration.ofSeconds(1));
        assertThat(fetch(jd.provider(), account)).isEqualTo(new FetchOutcome.NoTrades());
    }

    @Test
    void aMissingOrWrongKeyIsNamed() {
        jd.advance(Duration.ofDays(5));

        assertThat(List.of(jd.account(), jd.accountWith(Map.of("statement_key", "wrong"))))
                .allSatisfy(other -> assertThat(expect(FetchOutcome.Unavailable.class, fetch(jd.provider(), other))
                                .reason())
                        .contains("statement_key"));
    }

    @Test
    void anErrorPageOrABrokenReplyIsUnknownButAFullDiskIsThrown() {
        jd.receive();
        jd.advance(Duration.ofDays(5));
        OutputStream full = new OutputStream() {
            @Override
            public void write(int oneByte) throws IOException {
                throw new IOException("No space");
            }
        };

        expect(
                FetchOutcome.Unknown.class,
                jd.askCanned(Response.of(200, "text/html", "<html>"), provider -> fetch(provider, account)));
        jd.simulator().server().loseNextReply(_ -> true);
        expect(FetchOutcome.Unknown.class, fetch(jd.provider(), account));
        assertThatThrownBy(() -> jd.provider().fetchStatement(new StatementRequest(account, DAY, Set.of()), full))
                .hasMessage("No space");
    }

    private FetchOutcome fetch(JdProvider provider, ChannelAccount of) {
        try {
            return provider.fetchStatement(new StatementRequest(of, DAY, Set.of()), file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
