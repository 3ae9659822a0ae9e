package io.paystream.core.mandate;

import io.paystream.core.channel.Account;
import io.paystream.core.channel.Accounts;
import io.paystream.core.channel.ChannelCalls;
import io.paystream.core.channel.ChannelPace;
import io.paystream.core.channel.Providers;
import io.paystream.core.common.Backoff;
import io.paystream.core.common.Stamp;
import io.paystream.core.order.Attempt;
import io.paystream.core.order.Order;
import io.paystream.core.order.Orders;
import io.paystream.provider.QueryRequest;
import io.paystream.provider.recurring.RecurringProvider;
import io.paystream.provider.recurring.SavedMethod;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A mandate's job: learn the saved method once its order is paid, and have the channel forget it once it is revoked. */
public final class MandateUpkeep {
    private final Mandates mandates;
    private final Orders orders;
    private final Accounts accounts;
    private final Providers providers;
    private final ChannelCalls calls;
    private final ChannelPace pace;
    private final Clock clock;

    public MandateUpkeep(
            Mandates mandates,
            Orders orders,
            Accounts accounts,
            Providers providers,
            ChannelCalls calls,
            ChannelPace pace,
            Clock clock) {
        this.mandates = mandates;
        this.orders = orders;
        this.accounts = accounts;
        this.providers = providers;
        this.calls = calls;
        this.pace = pace;
        this.clock = clock;
    }

    /** Gives when to go on, unless it is done. */
    public Optional<Instant> advance(String id) throws InterruptedException {
        Mandate mandate = mandates.find(id).orElseThrow();
        Order order =
                Objects.requireNonNull(orders.read(List.of(mandate.orderNo())).get(mandate.orderNo()));
        Attempt paid = order.payingAttempt().orElse(null);
        if (paid == null || mandate.status() == Mandate.Status.ACTIVE || mandate.status() == Mandate.Status.FAILED) {
            return Optional.empty();
        }
        Account account = accounts.get(paid.plan().accountId());
        // An attempt that no channel opened, as for a surplus that an operator assigned, has saved nothing.
        SavedMethod answer = providers.of(account) instanceof RecurringProvider provider && paid.providerRef() != null
                ? ask(provider, account, mandate, order, paid)
                : new SavedMethod.None();
        Stamp stamp = Stamp.newTrace(clock.instant());
        return switch (answer) {
            case SavedMethod.None _ -> {
                mandates.fail(id, stamp);
                yield Optional.empty();
            }
            case SavedMethod.Saved saved
            when mandate.token() == null -> {
                mandates.saved(id, account.id(), saved, stamp);
                yield Optional.of(stamp.at());
            }
            case SavedMethod.Saved _, SavedMethod.Unknown _ ->
                Optional.of(Backoff.next(order.requirePayment().paidAt(), stamp.at(), Backoff.URGENT));
        };
    }

    private SavedMethod ask(RecurringProvider provider, Account account, Mandate mandate, Order order, Attempt paid)
            throws InterruptedException {
        String token = mandate.token();
        if (token != null && mandates.isShared(mandate)) {
            return new SavedMethod.None();
        }
        pace.awaitTurn(account);
        var request = new QueryRequest(
                account.access(),
                paid.attemptNo(),
                paid.providerRef(),
                order.terms().amount(),
                paid.createdAt(),
                paid.expiresAt());
        return calls.call(
                account,
                "mandate",
                paid.attemptNo(),
                () -> token == null ? provider.savedMethod(request) : provider.forget(account.access(), token),
                SavedMethod.Unknown::new);
    }
}
