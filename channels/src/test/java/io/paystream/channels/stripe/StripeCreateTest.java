package io.paystream.channels.stripe;

import static io.paystream.channels.stripe.StripeFixture.PRICE;
import static io.paystream.provider.Outcomes.expect;
import static io.paystream.provider.Outcomes.onlyEvent;
import static io.paystream.provider.Outcomes.reported;
import static io.paystream.simulators.stripe.Operation.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.paystream.money.Money;
import io.paystream.provider.Attempt;
import io.paystream.provider.ChannelAccount;
import io.paystream.provider.CreateOutcome;
import io.paystream.provider.CreateRequest;
import io.paystream.provider.Mode;
import io.paystream.provider.Payload;
import io.paystream.provider.RawRequest;
import io.paystream.provider.Scene;
import io.paystream.simulators.stripe.ApiRequest;
import io.paystream.simulators.stripe.CheckoutSession;
import io.paystream.simulators.stripe.Operation;
import io.paystream.simulators.stripe.StripeSimulator;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StripeCreateTest {
    private static final Duration HALF_HOUR = Duration.ofMinutes(30);

    @AutoClose
    private final StripeFixture stripe = new StripeFixture();

    private final StripeSimulator simulator = stripe.simulator();

    @Test
    void asksForExactlyTheOrder() {
        String subject = "1+1 & 5%25 [龙井] 🍵";
        CreateRequest request =
                request(subject, "https://shop.example/茶?a=%20&id={CHECKOUT_SESSION_ID}", Duration.ofHours(2));

        Attempt attempt = stripe.open(request);

        assertThat(lastForm())
                .containsOnly(
                        entry("mode", "payment"),
                        entry("client_reference_id", request.attemptNo()),
                        entry("payment_intent_data[metadata][paystream_attempt_no]", request.attemptNo()),
                        entry("line_items[0][quantity]", "1"),
                        entry("line_items[0][price_data][currency]", "cny"),
                        entry("line_items[0][price_data][unit_amount]", "820"),
                        entry("line_items[0][price_data][product_data][name]", subject),
                        entry("adaptive_pricing[enabled]", "false"),
                        entry("managed_payments[enabled]", "false"),
                        entry("expires_at", Long.toString(request.expiresAt().getEpochSecond())),
                        entry("success_url", "https://shop.example/%E8%8C%B6?a=%20&id={CHECKOUT_SESSION_ID}"));
        CheckoutSession session = simulator.sessionFor(request.attemptNo()).orElseThrow();
        assertThat(attempt.ref()).isEqualTo(session.id());
        assertThat(attempt.session().payload()).isEqualTo(new Payload.Redirect(session.url()));
    }

    @Test
    void withoutAReturnUrlThePayerComesBackToTheDeployment() {
        stripe.open(request("Tea", null, HALF_HOUR));

        assertThat(lastForm()).containsEntry("success_url", "https://pay.example/");
    }

    @ParameterizedTest
    @CsvSource({
        "820, CNY, 820",
        "500, JPY, 500",
        "1250, KWD, 1250",
        "500, ISK, 50000",
        "500000, MGA, 5000",
        "17550, HUF, 17550",
        "80045, TWD, 80045"
    })
    void amountsCrossTheWireInStripesUnits(long minorUnits, String currency, String onTheWire) {
        Money amount = Money.of(minorUnits, currency);

        Attempt attempt = stripe.open(stripe.request(amount));
        assertThat(lastForm()).containsEntry("line_items[0][price_data][unit_amount]", onTheWire);

        RawRequest callback = stripe.pay(attempt);
        assertThat(callback.bodyAsUtf8()).contains("\"amount_total\" : " + onTheWire + ",");
        assertThat(reported(stripe.provider().verifyCallback(stripe.account(), callback))
                        .amount())
                .isEqualTo(amount);
        assertThat(onlyEvent(stripe.provider().query(attempt.snapshot())).amount())
                .isEqualTo(amount);

        ChannelAccount withKey = stripe.accountWith("publishable_key", simulator.publishableKey());
        Attempt intent = stripe.open(stripe.request(withKey, Scene.APP, amount));
        assertThat(simulator.requests(Operation.CREATE_INTENT).get(0).form()).containsEntry("amount", onTheWire);

        callback = stripe.pay(intent);
        assertThat(callback.bodyAsUtf8()).contains("\"amount_received\" : " + onTheWire + ",");
        assertThat(reported(stripe.provider().verifyCallback(withKey, callback)).amount())
                .isEqualTo(amount);
        assertThat(onlyEvent(stripe.provider().query(intent.snapshot())).amount())
                .isEqualTo(amount);
    }

    @ParameterizedTest
    @CsvSource({
        "1251, KWD, unsupported_amount",
        "500050, MGA, unsupported_amount",
        "5000, UGX, unsupported_currency",
        "5000, IQD, unsupported_currency",
        "1000000, USDT, unsupported_currency"
    })
    void whatStripeCannotExpressIsRefusedWithoutACall(long minorUnits, String currency, String code) {
        assertThat(refusalOf(stripe.request(Money.of(minorUnits, currency))).code())
                .isEqualTo(code);
        assertThat(simulator.requests()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"PT1S, PT65M", "PT30M, PT65M", "PT3H, PT3H", "PT24H, PT23H55M", "P30D, PT23H55M"})
    void expiryFitsStripesWindowNowAndHalfAnHourLater(Duration orderLife, Duration sessionLife) {
        CreateRequest prompt = request("Tea", null, orderLife);
        CreateRequest delayed = request("Tea", null, orderLife);

        assertThat(stripe.open(prompt).session().expiresAt())
                .isEqualTo(prompt.createdAt().plus(sessionLife));
        stripe.clock().advance(HALF_HOUR);
        assertThat(stripe.open(delayed).session().expiresAt())
                .isEqualTo(delayed.createdAt().plus(sessionLife));
    }

    @Test
    void aLostReplyIsRecoveredByAnIdenticalRequest() {
        CreateRequest request = stripe.request(PRICE);
        simulator.faults().dropNextReply(CREATE);
        assertThat(stripe.provider().create(request)).isInstanceOf(CreateOutcome.Unknown.class);
        stripe.clock().advance(HALF_HOUR);

        stripe.open(request);

        List<ApiRequest> sent = simulator.requests();
        assertThat(sent).hasSize(2);
        assertThat(sent.get(1).encodedForm()).isEqualTo(sent.get(0).encodedForm());
        assertThat(sent.get(1).idempotencyKey()).isEqualTo(sent.get(0).idempotencyKey());
        assertThat(simulator.sessionCount()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {409, 424, 429, 500, 503})
    void aPassingFailureIsUnknownAndLeftToTheCoreToRepeat(int status) {
        simulator.faults().failNext(CREATE, status);

        CreateOutcome outcome = stripe.provider().create(stripe.request(PRICE));

        assertThat(expect(CreateOutcome.Unknown.class, outcome).cause()).contains("answered " + status, "req_");
        assertThat(simulator.requests()).hasSize(1);
    }

    @Test
    void aRequestTimeoutIsRepeatedAtOnceUnderTheSameKey() {
        simulator.faults().failNext(CREATE, 408);

        stripe.open();

        assertThat(simulator.requests())
                .hasSize(2)
                .map(ApiRequest::idempotencyKey)
                .containsOnly(simulator.requests().get(0).idempotencyKey());
    }

    @Test
    void anIdempotencyConflictIsUnknown() {
        CreateRequest first = stripe.open().request();
        CreateRequest changed = new CreateRequest(
                first.account(),
                first.attemptNo(),
                first.amount(),
                "Coffee",
                first.scene(),
                first.payer(),
                first.returnUrl(),
                first.callbackUrl(),
                first.createdAt(),
                first.expiresAt(),
                null);

        assertThat(expect(CreateOutcome.Unknown.class, stripe.provider().create(changed))
                        .cause())
                .contains("idempotency_error");
    }

    @Test
    void stripesRefusalIsPassedOn() {
        CreateOutcome.Refused refusal = refusalOf(stripe.request(Money.of(1, "USD")));

        assertThat(refusal.code()).isEqualTo("amount_too_small");
        assertThat(refusal.message()).contains("at least 50");
    }

    @Test
    void aRefusalNeverQuotesAKey() {
        ChannelAccount revoked = StripeFixture.account(Mode.TEST, "sk_test_revoked", "whsec_x");
        CreateOutcome.Refused rejected = refusalOf(StripeFixture.request(
                revoked, PRICE, "Tea", null, stripe.clock().instant(), HALF_HOUR));
        assertThat(rejected.code()).isEqualTo("credentials_rejected");
        assertThat(rejected.accountAtFault()).isTrue();
        assertThat(rejected.message()).doesNotContain("revoked");

        simulator.faults().refuseNextCreate("account_invalid", "The key rk_test_****abcd cannot do that");
        assertThat(refusalOf(stripe.request(PRICE)))
                .isEqualTo(new CreateOutcome.Refused("account_invalid", "The key [key] cannot do that"));
    }

    @Test
    void requestsReuseConnectionsPinTheVersionAndCarryNoTelemetry() {
        for (int i = 0; i < 20; i++) {
            stripe.open();
        }

        assertThat(simulator.requests().stream().map(ApiRequest::clientPort).distinct())
                .hasSizeLessThan(5);
        assertThat(simulator.requests())
                .allSatisfy(request -> assertThat(request.headers())
                        .containsEntry("stripe-version", "2026-10-28.endive")
                        .containsEntry("user-agent", "Stripe/v1 JavaBindings/34.1.0")
                        .doesNotContainKeys("x-stripe-client-telemetry", "x-stripe-client-user-agent"));
    }

    private CreateRequest request(String subject, String returnUrl, Duration life) {
        return StripeFixture.request(
                stripe.account(), PRICE, subject, returnUrl, stripe.clock().instant(), life);
    }

    private CreateOutcome.Refused refusalOf(CreateRequest request) {
        return expect(CreateOutcome.Refused.class, stripe.provider().create(request));
    }

    private Map<String, String> lastForm() {
        List<ApiRequest> creates = simulator.requests(CREATE);
        return creates.get(creates.size() - 1).form();
    }
}
