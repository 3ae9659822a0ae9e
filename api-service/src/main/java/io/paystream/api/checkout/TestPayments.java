package io.paystream.api.checkout;

import io.paystream.api.channel.CallbackIntake;
import io.paystream.api.http.Call;
import io.paystream.core.channel.Accounts;
import io.paystream.core.channel.Providers;
import io.paystream.core.common.Refusal;
import io.paystream.core.order.Attempt;
import io.paystream.core.order.Order;
import io.paystream.money.Money;
import io.paystream.provider.ChannelAccount;
import io.paystream.provider.Mode;
import io.paystream.provider.PaidEvent;
import io.paystream.provider.ScriptedProvider;
import java.util.Objects;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Plays a test channel for the payer. Its report is signed, verified and settled like any other. */
@Component
final class TestPayments {
    enum Outcome {
        PAY,
        FAIL,
        UNDERPAY
    }

    private final Providers providers;
    private final Accounts accounts;
    private final CallbackIntake callbacks;

    TestPayments(Providers providers, Accounts accounts, CallbackIntake callbacks) {
        this.providers = providers;
        this.accounts = accounts;
        this.callbacks = callbacks;
    }

    static Optional<ScriptedProvider> providerOf(Order order, Attempt attempt, Providers providers) {
        return providers
                .find(attempt.plan().method())
                .filter(_ -> order.terms().mode() == Mode.TEST)
                .filter(ScriptedProvider.class::isInstance)
                .map(ScriptedProvider.class::cast);
    }

    void play(Call call, Order order, Attempt attempt, Outcome outcome) {
        ScriptedProvider provider =
                providerOf(order, attempt, providers).orElseThrow(() -> Refusal.notFound("test channel"));
        ChannelAccount account = accounts.get(attempt.plan().accountId()).access();
        Money due = order.payable(attempt);
        Money sent = outcome == Outcome.UNDERPAY ? new Money((due.minorUnits() + 1) / 2, due.currency()) : due;
        PaidEvent.Status status = outcome == Outcome.FAIL ? PaidEvent.Status.FAILED : PaidEvent.Status.SUCCEEDED;
        callbacks.play(
                call,
                provider,
                account,
                provider.callbackFor(account, Objects.requireNonNull(attempt.providerRef()), status, sent));
    }
}
