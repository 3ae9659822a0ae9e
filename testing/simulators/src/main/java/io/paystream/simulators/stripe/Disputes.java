package io.paystream.simulators.stripe;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The account's disputes, one for each payment, named by its intent. Opening one costs 1500 of Stripe's units, which
 * winning does not give back. A change gives back its event unsent, and throws {@link IllegalStateException} if the
 * dispute's status does not allow it.
 */
public final class Disputes {
    static final long FEE = 1500;

    private static final Set<String> LOSABLE = Set.of("needs_response", "appeal_needs_response", "appeal_under_review");
    private static final Set<String> WINNABLE = Set.of("needs_response", "appeal_under_review", "lost");

    private final Map<String, Dispute> byIntent = new ConcurrentHashMap<>();
    private final Intents intents;
    private final Refunds refunds;
    private final Balance balance;
    private final Webhooks webhooks;
    private final Clock clock;

    Disputes(Intents intents, Refunds refunds, Balance balance, Webhooks webhooks, Clock clock) {
        this.intents = intents;
        this.refunds = refunds;
        this.balance = balance;
        this.webhooks = webhooks;
        this.clock = clock;
    }

    public Optional<Dispute> of(String intentId) {
        return Optional.ofNullable(byIntent.get(intentId));
    }

    /** The bank asks a question, and no money moves. It may then open a dispute. */
    public synchronized StripeEvent inquire(String intentId, long amount) {
        PaymentIntent intent = intents.get(intentId);
        if (intent.status() != PaymentIntent.Status.SUCCEEDED || byIntent.containsKey(intentId)) {
            throw new IllegalStateException("Intent " + intentId + " is unpaid, or is disputed already");
        }
        return store(
                "charge.dispute.created",
                new Dispute(
                        Ids.next("du_"),
                        Objects.requireNonNull(intent.latestCharge()),
                        amount,
                        "warning_needs_response",
                        List.of(),
                        clock.instant()));
    }

    /** Takes the amount and the fee, and refuses refunds from now on. After an inquiry, the amount is that one's. */
    public synchronized StripeEvent open(String intentId, long amount) {
        if (!byIntent.containsKey(intentId)) {
            inquire(intentId, amount);
        }
        StripeEvent event =
                move(intentId, Set.of("warning_needs_response"), "needs_response", BalanceTransaction.Kind.DISPUTE);
        refunds.refuse(intentId, "charge_disputed");
        return event;
    }

    /** The bank decides for the payer, and the merchant may appeal. No money moves. */
    public synchronized StripeEvent allowAppeal(String intentId) {
        return move(intentId, Set.of("needs_response"), "appeal_needs_response", null);
    }

    public synchronized StripeEvent appeal(String intentId) {
        return move(intentId, Set.of("appeal_needs_response"), "appeal_under_review", null);
    }

    /** Gives the amount back, even after a loss. */
    public synchronized StripeEvent win(String intentId) {
        StripeEvent event = move(intentId, WINNABLE, "won", BalanceTransaction.Kind.DISPUTE_REVERSAL);
        refunds.stopRefusing(intentId);
        return event;
    }

    public synchronized StripeEvent lose(String intentId) {
        return move(intentId, LOSABLE, "lost", null);
    }

    private StripeEvent move(String intentId, Set<String> from, String to, BalanceTransaction.@Nullable Kind kind) {
        Dispute before = of(intentId)
                .filter(dispute -> from.contains(dispute.status()))
                .orElseThrow(() -> new IllegalStateException("No dispute of " + intentId + " can become " + to));
        boolean opens = kind == BalanceTransaction.Kind.DISPUTE;
        List<BalanceTransaction> movements = new ArrayList<>(before.movements());
        if (kind != null) {
            movements.add(balance.add(
                    kind,
                    opens ? -before.amount() : before.amount(),
                    before.charge().currency(),
                    () -> of(intentId).orElseThrow()));
        }
        String eventType = switch (to) {
            case "needs_response" -> "charge.dispute.funds_withdrawn";
            case "won", "lost" -> "charge.dispute.closed";
            default -> "charge.dispute.updated";
        };
        return store(
                eventType,
                new Dispute(
                        before.id(), before.charge(), before.amount(), to, List.copyOf(movements), before.createdAt()));
    }

    private StripeEvent store(String eventType, Dispute dispute) {
        byIntent.put(dispute.charge().intentId(), dispute);
        return webhooks.record(eventType, dispute);
    }
}
