package io.paystream.faults.load;

import io.paystream.simulators.stripe.BalanceTransaction;
import io.paystream.simulators.stripe.Dispute;
import io.paystream.simulators.stripe.HeldReply;
import io.paystream.simulators.stripe.Operation;
import io.paystream.simulators.stripe.PaymentIntent;
import io.paystream.simulators.stripe.StripeEvent;
import io.paystream.simulators.stripe.StripeSimulator;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Stripe simulator on a bad day. It lives in this process, so its records outlast every fault. */
public final class Channel implements AutoCloseable {
    private static final int LONGEST_CALLBACK_DELAY_MILLIS = 15_000;
    // Charges, refunds and payouts are few, and they are where a lost reply can cost money.
    private static final Set<Operation> MOVE_MONEY =
            Set.of(Operation.CREATE_INTENT, Operation.CREATE_REFUND, Operation.CREATE_TRANSFER);
    private static final int MOVING_MONEY_RISK = 30;

    private final StripeSimulator stripe = StripeSimulator.start(Clock.systemUTC());
    private final Map<Mishap, LongAdder> counts = new ConcurrentHashMap<>();
    private volatile @Nullable Mishap storm;

    /** What points the services at an address of this channel. */
    public static Map<String, String> variables(String apiBase) {
        return Map.of(
                "PAYSTREAM_CHANNELS_STRIPE_TEST_API_BASE", apiBase, "PAYSTREAM_CHANNELS_STRIPE_CALLS_PER_SECOND", "0");
    }

    public StripeSimulator stripe() {
        return stripe;
    }

    /** Null ends it. */
    public void setStorm(@Nullable Mishap mishap) {
        storm = mishap;
    }

    public Map<Mishap, Long> mishaps() {
        Map<Mishap, Long> sums = new EnumMap<>(Mishap.class);
        counts.forEach((mishap, count) -> sums.put(mishap, count.sum()));
        return sums;
    }

    /** Perhaps spoils the next request of this kind, whoever makes it. */
    void endanger(Operation operation, SplittableRandom dice, Tasks tasks) {
        int risk = MOVE_MONEY.contains(operation) ? MOVING_MONEY_RISK : 1;
        if (happens(Mishap.LOSE_REPLIES, risk, dice)) {
            stripe.faults().dropNextReply(operation);
        } else if (happens(Mishap.FAIL_REQUESTS, risk, dice)) {
            stripe.faults().failNext(operation, 500);
        } else if (happens(Mishap.DELAY_REPLIES, risk, dice)) {
            HeldReply reply = stripe.faults().holdNextReply(operation);
            // The longest outlast the gateway's timeout.
            tasks.after(Duration.ofSeconds(dice.nextInt(1, 13)), reply::release);
        }
    }

    /** The payer pays. Gives the events in the order in which they are to be sent. */
    List<StripeEvent> pay(String sessionId, SplittableRandom dice) {
        if (!happens(Mishap.REORDER_CALLBACKS, 1, dice)) {
            return List.of(stripe.pay(sessionId));
        }
        StripeEvent underWay = stripe.startDelayedPayment(sessionId);
        return List.of(stripe.succeedDelayedPayment(sessionId), underWay);
    }

    /** When each copy of a callback leaves, from now. There may be none. */
    List<Duration> departures(SplittableRandom dice) {
        Duration late = callbackDelay(dice);
        if (happens(Mishap.LOSE_CALLBACKS, 1, dice)) {
            return List.of();
        }
        if (happens(Mishap.REPEAT_CALLBACKS, 1, dice)) {
            return List.of(Duration.ZERO, Duration.ZERO, late);
        }
        return List.of(happens(Mishap.DELAY_CALLBACKS, 1, dice) ? late : Duration.ZERO);
    }

    static Duration callbackDelay(SplittableRandom dice) {
        return Duration.ofMillis(dice.nextInt(LONGEST_CALLBACK_DELAY_MILLIS));
    }

    /** Every charge on this saved card that took money. */
    Stream<Records.Taken> taken(String card) {
        return stripe.savedMethods().charges(card).stream()
                .filter(intent -> intent.status() == PaymentIntent.Status.SUCCEEDED)
                .map(intent -> new Records.Taken(
                        intent.terms().metadata().getOrDefault("paystream_attempt_no", intent.id()),
                        card,
                        intent.terms().amount()));
    }

    /** How the dispute of this payment stands. */
    Records.Claim claim(String intentId) {
        Dispute dispute = stripe.disputes().of(intentId).orElseThrow();
        String status = dispute.status().equals("needs_response") ? "open" : dispute.status();
        long fee =
                dispute.movements().stream().mapToLong(BalanceTransaction::fee).sum();
        return new Records.Claim(dispute.id(), status, dispute.amount(), fee);
    }

    /** Every refund and transfer that it has made. */
    List<Records.Sent> sent() {
        Stream<Records.Sent> refunds = stripe.refunds().all().stream()
                .map(refund -> new Records.Sent(
                        refund.metadata().getOrDefault("paystream_refund_no", refund.id()),
                        refund.intentId(),
                        refund.amount()));
        Stream<Records.Sent> transfers = stripe.transfers().all().stream()
                .map(transfer -> new Records.Sent(
                        transfer.metadata().getOrDefault("paystream_payout_no", transfer.id()),
                        transfer.destination(),
                        transfer.amount()));
        return Stream.concat(refunds, transfers).toList();
    }

    private boolean happens(Mishap mishap, int risk, SplittableRandom dice) {
        boolean happens =
                dice.nextDouble(100) < Math.max(mishap.percent(mishap == storm), risk * mishap.percent(false));
        if (happens) {
            counts.computeIfAbsent(mishap, _ -> new LongAdder()).increment();
        }
        return happens;
    }

    @Override
    public void close() {
        stripe.close();
    }
}
