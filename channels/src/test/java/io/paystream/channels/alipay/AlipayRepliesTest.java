package io.paystream.channels.alipay;

import static io.paystream.provider.Outcomes.expect;
import static io.paystream.provider.Outcomes.onlyEvent;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.provider.AccountTest;
import io.paystream.provider.Attempt;
import io.paystream.provider.CreateOutcome;
import io.paystream.provider.QueryOutcome;
import io.paystream.provider.RefundRequest;
import io.paystream.provider.Scene;
import io.paystream.provider.TransferOutcome;
import io.paystream.provider.statement.FetchOutcome;
import io.paystream.provider.statement.StatementRequest;
import io.paystream.simulators.alipay.AlipaySimulator;
import io.paystream.simulators.wire.SimulatorServer;
import io.paystream.simulators.wire.SimulatorServer.Response;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replies that the simulator would never give. */
class AlipayRepliesTest {
    @AutoClose
    private final AlipayFixture alipay = new AlipayFixture(AlipayFixture.KeyMode.CERTIFICATE);

    private volatile Function<String, Response> replyToMethod;

    @AutoClose
    private final SimulatorServer server =
            new SimulatorServer(request -> request.method().equals("GET")
                    ? Response.of(200, "text/html", "<p>Expired</p>")
                    : replyToMethod.apply(AlipayFixture.fields(request.text()).get("method")));

    private final AlipayProvider provider = AlipayFixture.providerAt(server.url(), alipay.clock());
    private final Attempt attempt = alipay.open();
    private final String paid = """
            { "code":"10000", "out_trade_no":"%s", "trade_no":"7", "total_amount":8.2, "memo":"}{ 茶 a/b",
              "fund_bill_list":[{"total_amount":"1.00"}], "trade_status":"TRADE_SUCCESS" }""".formatted(attempt.ref());

    private void answer(String sent, String signed) {
        String sign = signed == null ? "" : "\"sign\":\"" + AlipaySimulator.signature(signed.getBytes(UTF_8)) + "\", ";
        replyToMethod = method -> Response.of(
                200, "text/html", "{" + sign + "\"" + method.replace('.', '_') + "_response\": " + sent + " }");
    }

    private void answer(String inner) {
        answer(inner, inner);
    }

    @Test
    void signatureCoversTheInnerTextHoweverItIsLaidOut() {
        answer(paid);
        assertThat(onlyEvent(provider.query(attempt.snapshot())).amount()).isEqualTo(AlipayFixture.PRICE);

        answer(paid.replace("/", "\\/"), paid);
        assertThat(onlyEvent(provider.query(attempt.snapshot())).raw()).isEqualTo(paid);
    }

    @Test
    void changedOrUnsignedReplyIsUnknownAndTheTestNamesAlipaysKey() {
        answer(paid.replace("8.2", "9.2"), paid);
        assertThat(provider.query(attempt.snapshot())).isInstanceOf(QueryOutcome.Unknown.class);
        assertThat(expect(AccountTest.Rejected.class, provider.testAccount(alipay.account()))
                        .credential())
                .isEqualTo("alipay_certificate");

        answer("{\"code\":\"40004\",\"sub_code\":\"ACQ.TRADE_NOT_EXIST\"}", null);
        assertThat(provider.query(attempt.snapshot())).isInstanceOf(QueryOutcome.Unknown.class);
        assertThat(provider.create(alipay.order(Scene.QR))).isInstanceOf(CreateOutcome.Unknown.class);
        assertThat(provider.testAccount(alipay.account())).isInstanceOf(AccountTest.Unknown.class);
    }

    @Test
    void genuineReplyAboutSomethingElseIsUnknown() {
        RefundRequest refund = alipay.refundOf(alipay.receive(attempt), 100);
        answer("""
                {"code":"10000","out_trade_no":"other","trade_no":"other","out_request_no":"other","out_biz_no":"other",
                 "order_id":"1","qr_code":"q","trade_status":"TRADE_SUCCESS","status":"SUCCESS","fund_change":"Y",
                 "refund_status":"REFUND_SUCCESS","total_amount":"8.20","refund_amount":"1.00","trans_amount":"1.00"}""");

        assertThat(provider.query(attempt.snapshot())).isInstanceOf(QueryOutcome.Unknown.class);
        assertThat(provider.create(alipay.order(Scene.QR))).isInstanceOf(CreateOutcome.Unknown.class);
        assertThat(provider.refund(refund)).isInstanceOf(TransferOutcome.Unknown.class);
        assertThat(provider.payOut(alipay.payout(alipay.account(), AlipayFixture.RECIPIENT, 100)))
                .isInstanceOf(TransferOutcome.Unknown.class);
    }

    @Test
    void refundThatIsAcceptedButDoesNotShowYetIsUnknown() {
        RefundRequest refund = alipay.refundOf(alipay.receive(attempt), 100);
        answer("{\"code\":\"10000\",\"trade_no\":\"%s\",\"fund_change\":\"N\"}".formatted(refund.receiptId()));

        assertThat(provider.refund(refund)).isInstanceOf(TransferOutcome.Unknown.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 302, 502})
    void errorPageIsUnknown(int status) {
        replyToMethod = _ -> Response.of(status, "text/html", "<html>Busy</html>");

        assertThat(provider.close(attempt.snapshot())).isInstanceOf(QueryOutcome.Unknown.class);
    }

    @Test
    void statementLinkThatHasExpiredOrLeadsElsewhereWritesNothing() throws IOException {
        var request = new StatementRequest(alipay.account(), LocalDate.parse("2024-02-28"), Set.of());
        var file = new ByteArrayOutputStream();

        answer("{\"code\":\"10000\",\"bill_download_url\":\"" + server.url() + "/bill\"}");
        assertThat(expect(FetchOutcome.Unknown.class, provider.fetchStatement(request, file))
                        .cause())
                .contains("no zip file");
        answer("{\"code\":\"10000\",\"bill_download_url\":\""
                + alipay.simulator().server().url() + "/bill\"}");
        assertThat(expect(FetchOutcome.Unknown.class, provider.fetchStatement(request, file))
                        .cause())
                .contains("no download address");
        assertThat(file.size()).isZero();
    }
}
