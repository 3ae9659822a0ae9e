package io.paystream.channels.stripe;

import static io.paystream.provider.Outcomes.expect;
import static io.paystream.provider.Outcomes.opened;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.paystream.channels.JsonMutations;
import io.paystream.money.Money;
import io.paystream.provider.Attempt;
import io.paystream.provider.CallbackOutcome;
import io.paystream.provider.DisputeEvent;
import io.paystream.provider.RawRequest;
import io.paystream.provider.Scene;
import io.paystream.simulators.stripe.Disputes;
import io.paystream.simulators.stripe.StripeEvent;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StripeDisputeTest {
    @AutoClose
    private final StripeFixture stripe = new StripeFixture(Scene.APP);

    private final Disputes disputes = stripe.simulator().disputes();

    @Test
    void eachEventGivesTheWholeStanding() {
        String intent = paid();

        DisputeEvent opened = read(StripeFixture.callback(disputes.open(intent, 500)));

        assertThat(opened)
                .isEqualTo(new DisputeEvent(
                        disputes.of(intent).orElseThrow().id(),
                        intent,
                        DisputeEvent.Status.OPEN,
                        Money.of(500, "CNY"),
                        Money.of(1500, "CNY"),
                        "fraudulent",
                        opened.openedAt(),
                        opened.openedAt().plus(Duration.ofDays(7))));
        assertThat(List.of(disputes.lose(intent), disputes.win(intent)))
                .map(event -> read(StripeFixture.callback(event)))
                .extracting(DisputeEvent::status, DisputeEvent::fee)
                .containsExactly(
                        tuple(DisputeEvent.Status.LOST, opened.fee()), tuple(DisputeEvent.Status.WON, opened.fee()));
    }

    @Test
    void anAppealIsOpenUntilItIsDecided() {
        String intent = paid();
        disputes.open(intent, 820);

        assertThat(List.of(disputes.allowAppeal(intent), disputes.appeal(intent), disputes.win(intent)))
                .map(event -> read(StripeFixture.callback(event)).status())
                .containsExactly(DisputeEvent.Status.OPEN, DisputeEvent.Status.OPEN, DisputeEvent.Status.WON);
    }

    @Test
    void theFeeIsInTheSettlementCurrencyLessWhatWasGivenBack() {
        stripe.simulator().balance().convert("cny", "usd", new BigDecimal("0.14"));
        String intent = paid();
        disputes.open(intent, 820);

        DisputeEvent won = read(changed(disputes.win(intent), "/data/object/balance_transactions/1/fee", "-1000"));

        assertThat(List.of(won.amount(), won.fee())).containsExactly(Money.of(820, "CNY"), Money.of(500, "USD"));
    }

    @Test
    void aBankThatTakesNoEvidenceSetsNoDeadline() {
        assertThat(read(changed(disputes.open(paid(), 820), "/data/object/evidence_details/due_by", "0"))
                        .respondBy())
                .isNull();
    }

    @Test
    void whatMovedNoMoneyOfThisAccountIsIgnored() {
        StripeEvent opened = disputes.open(paid(), 820);

        assertThat(List.of(
                        StripeFixture.callback(disputes.inquire(paid(), 820)),
                        changed(opened, "/data/object/balance_transactions", "[]"),
                        changed(opened, "/account", "\"acct_1\""),
                        changed(opened, "/livemode", "true")))
                .map(this::verify)
                .hasOnlyElementsOfType(CallbackOutcome.Ignored.class);
    }

    private String paid() {
        Attempt attempt = stripe.open();
        stripe.pay(attempt);
        return attempt.ref();
    }

    private RawRequest changed(StripeEvent event, String pointer, String json) {
        return stripe.sign(
                JsonMutations.with(event.signed().body(), pointer, json).getBytes(UTF_8));
    }

    private CallbackOutcome verify(RawRequest callback) {
        return stripe.provider().verifyCallback(stripe.account(), callback);
    }

    private DisputeEvent read(RawRequest callback) {
        return expect(CallbackOutcome.Disputed.class, verify(callback)).dispute();
    }
}
