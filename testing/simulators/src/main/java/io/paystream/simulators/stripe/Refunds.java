package io.paystream.simulators.stripe;

import static java.util.Objects.requireNonNull;

import io.paystream.simulators.stripe.BalanceTransaction.Kind;
import io.paystream.simulators.stripe.Refund.Status;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The account's refunds, which succeed at once unless told otherwise. A change gives back its event unsent, and throws
 * {@link IllegalStateException} if the refund's status does not allow it.
 */
public final class Refunds {
    private static final Set<Status> UNFINISHED = Set.of(Status.PENDING, Status.REQUIRES_ACTION);

    private final Map<String, Refund> byId = new LinkedHashMap<>();
    private final Map<String, List<String>> idsByIntent = new HashMap<>();
    private final Map<String, Status> startingStatuses = new HashMap<>();
    private final Map<String, String> refusalCodes = new HashMap<>();
    private final Intents intents;
    private final Balance balance;
    private final Webhooks webhooks;
    private final Clock clock;

    Refunds(Intents intents, Balance balance, Webhooks webhooks, Clock clock) {
        this.intents = intents;
        this.balance = balance;
        this.webhooks = webhooks;
        this.clock = clock;
    }

    public synchronized Optional<Refund> find(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    /** Oldest first. */
    public synchronized List<Refund> all() {
        return List.copyOf(byId.values());
    }

    /** A payment's refunds, oldest first. */
    public synchronized List<Refund> ofIntent(String intentId) {
        return idsByIntent.getOrDefault(intentId, List.of()).stream()
                .map(this::get)
                .toList();
    }

    /** The refunds that have this value, such as the caller's own number, under any metadata key. */
    public List<Refund> labelled(String value) {
        return all().stream()
                .filter(refund -> refund.metadata().containsValue(value))
                .toList();
    }

    /** The payment's later refunds are created in this status. */
    public synchronized void startAs(String intentId, Status status) {
        startingStatuses.put(intentId, status);
    }

    /** The payment's later refunds are refused with this code, such as {@code charge_disputed}. */
    public synchronized void refuse(String intentId, String code) {
        refusalCodes.put(intentId, code);
    }

    synchronized void stopRefusing(String intentId) {
        refusalCodes.remove(intentId);
    }

    /** Refunds as someone would in the dashboard, with no metadata. */
    public StripeEvent refundInDashboard(String intentId, long amount) {
        return webhooks.events(
                        create(intentId, OptionalLong.of(amount), Map.of()).id())
                .get(0);
    }

    public StripeEvent succeed(String id) {
        return move(id, UNFINISHED, Status.SUCCEEDED, null);
    }

    public StripeEvent cancel(String id) {
        return move(id, UNFINISHED, Status.CANCELED, null);
    }

    /** Fails it, even after it has succeeded, for a reason such as {@code expired_or_canceled_card}. */
    public StripeEvent fail(String id, String reason) {
        return move(id, Set.of(Status.PENDING, Status.REQUIRES_ACTION, Status.SUCCEEDED), Status.FAILED, reason);
    }

    /** With no amount, it refunds all that is left. */
    synchronized Refund create(String intentId, OptionalLong asked, Map<String, String> metadata) {
        Charge payment = refundableCharge(intentId);
        long left = payment.amount()
                - ofIntent(intentId).stream()
                        .filter(Refund::stands)
                        .mapToLong(Refund::amount)
                        .sum();
        if (left == 0) {
            throw ApiError.invalid("charge_already_refunded", null, "The charge has already been refunded.");
        }
        long amount = asked.orElse(left);
        Amounts.checkPositive(amount, payment.currency());
        if (amount > left) {
            throw ApiError.invalid(null, "amount", "The amount is more than the " + left + " left on the charge.");
        }
        Refund refund = new Refund(
                Ids.next("re_"),
                intentId,
                payment.id(),
                amount,
                payment.currency(),
                metadata,
                clock.instant(),
                startingStatuses.getOrDefault(intentId, Status.SUCCEEDED),
                null);
        byId.put(refund.id(), refund);
        idsByIntent.computeIfAbsent(intentId, _ -> new ArrayList<>()).add(refund.id());
        Kind type = payment.method() == Charge.Method.CARD ? Kind.REFUND : Kind.PAYMENT_REFUND;
        balance.add(type, -amount, refund.currency(), () -> get(refund.id()));
        webhooks.record("refund.created", refund);
        return refund;
    }

    PaymentIntent intent(String intentId) {
        return intents.find(intentId).orElseThrow(() -> ApiError.noSuch("payment_intent", intentId));
    }

    private Charge refundableCharge(String intentId) {
        PaymentIntent intent = intent(intentId);
        if (intent.status() != PaymentIntent.Status.SUCCEEDED) {
            throw ApiError.invalid(null, "payment_intent", "The PaymentIntent has no successful charge.");
        }
        String refusal = refusalCodes.get(intentId);
        if (refusal != null) {
            throw ApiError.invalid(refusal, null, "The charge cannot be refunded.");
        }
        return requireNonNull(intent.latestCharge());
    }

    private synchronized StripeEvent move(String id, Set<Status> from, Status to, @Nullable String reason) {
        Refund refund = get(id);
        if (!from.contains(refund.status())) {
            throw new IllegalStateException("Refund " + id + " is " + refund.status());
        }
        Refund moved = refund.with(to, reason);
        byId.put(id, moved);
        if (!moved.stands()) {
            balance.add(Kind.REFUND_FAILURE, moved.amount(), moved.currency(), () -> moved);
        }
        return webhooks.record(to == Status.FAILED ? "refund.failed" : "refund.updated", moved);
    }

    private Refund get(String id) {
        return find(id).orElseThrow(() -> new IllegalArgumentException("No refund " + id));
    }
}
