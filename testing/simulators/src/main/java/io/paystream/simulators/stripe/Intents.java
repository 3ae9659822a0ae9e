package io.paystream.simulators.stripe;

import static java.util.Objects.requireNonNull;

import io.paystream.simulators.stripe.Charge.Method;
import io.paystream.simulators.stripe.PaymentIntent.Status;
import io.paystream.simulators.stripe.PaymentIntent.Terms;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The account's PaymentIntents, those that Checkout made included. A change gives back its event unsent, and throws
 * {@link IllegalStateException} if the intent's status does not allow it or the intent is Checkout's.
 */
public final class Intents {
    private static final Set<Status> PAYABLE = Set.of(Status.REQUIRES_PAYMENT_METHOD, Status.REQUIRES_ACTION);

    private final Map<String, PaymentIntent> byId = new HashMap<>();
    private final Map<String, Charge> charges = new HashMap<>();
    private final Map<String, String> idsByLabel = new HashMap<>();
    private final Map<String, Journal> journalsByCustomer = new HashMap<>();
    private final Journal journal = new Journal();
    private final Balance balance;
    private final Webhooks webhooks;
    private final Clock clock;

    Intents(Balance balance, Webhooks webhooks, Clock clock) {
        this.balance = balance;
        this.webhooks = webhooks;
        this.clock = clock;
    }

    public synchronized Optional<PaymentIntent> find(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    /** The newest that has this value, such as the caller's own number, under any metadata key. */
    public synchronized Optional<PaymentIntent> labelled(String value) {
        return Optional.ofNullable(idsByLabel.get(value)).flatMap(this::find);
    }

    /** Oldest first. */
    public List<PaymentIntent> all() {
        return journal.view(this::get);
    }

    /** Opens one as another system on the same account would, with no metadata. */
    public PaymentIntent openElsewhere(long amount, String currency) {
        return open(Ids.next("pi_"), new Terms(amount, currency, null, Map.of(), false, null));
    }

    public StripeEvent pay(String id) {
        return tryAsAsked(id, Method.CARD, Charge.Status.SUCCEEDED);
    }

    /** Pays something other than was asked: an amount in Stripe's units, and a currency in lower case. */
    public synchronized StripeEvent pay(String id, long amount, String currency) {
        return charge(own(id, PAYABLE), Ids.next("ch_"), amount, currency, Method.CARD, Charge.Status.SUCCEEDED);
    }

    /** Declines a card, which leaves the intent payable. */
    public StripeEvent decline(String id) {
        return tryAsAsked(id, Method.CARD, Charge.Status.FAILED);
    }

    /** Asks the payer for 3-D Secure, and leaves it at that. */
    public synchronized StripeEvent requireAction(String id) {
        PaymentIntent intent = own(id, PAYABLE);
        return store("payment_intent.requires_action", intent.with(Status.REQUIRES_ACTION, intent.latestCharge()));
    }

    public StripeEvent startDelayedPayment(String id) {
        return tryAsAsked(id, Method.SEPA_DEBIT, Charge.Status.PENDING);
    }

    public synchronized StripeEvent succeedDelayedPayment(String id) {
        return finishDelayed(own(id, Set.of(Status.PROCESSING)).id(), Charge.Status.SUCCEEDED);
    }

    /** Leaves the intent payable again. */
    public synchronized StripeEvent failDelayedPayment(String id) {
        return finishDelayed(own(id, Set.of(Status.PROCESSING)).id(), Charge.Status.FAILED);
    }

    /** Like Stripe, it also stops a bank debit that is under way. */
    public synchronized StripeEvent cancel(String id) {
        PaymentIntent intent =
                own(id, Set.of(Status.REQUIRES_PAYMENT_METHOD, Status.REQUIRES_ACTION, Status.PROCESSING));
        Charge charge = intent.status() == Status.PROCESSING
                ? conclude(requireNonNull(intent.latestCharge()), Charge.Status.FAILED)
                : intent.latestCharge();
        return store("payment_intent.canceled", intent.with(Status.CANCELED, charge));
    }

    synchronized PaymentIntent open(String id, Terms terms) {
        var intent =
                new PaymentIntent(id, Ids.next(id + "_secret_"), terms, now(), Status.REQUIRES_PAYMENT_METHOD, null);
        byId.put(id, intent);
        terms.metadata().values().forEach(label -> idsByLabel.put(label, id));
        journal.add(id);
        PaymentIntent.OnFile onFile = terms.onFile();
        if (onFile != null) {
            journalsByCustomer
                    .computeIfAbsent(onFile.customerId(), _ -> new Journal())
                    .add(id);
        }
        return intent;
    }

    /** Checkout makes an intent only when the payer submits the page. */
    synchronized void chargeForCheckout(CheckoutSession.Payment payment, CheckoutSession.Terms asked, boolean delayed) {
        PaymentIntent.OnFile onFile = asked.savesMethod() ? PaymentIntent.OnFile.toSave(Ids.next("cus_")) : null;
        charge(
                open(
                        payment.intentId(),
                        new Terms(payment.amount(), payment.currency(), null, asked.intentMetadata(), true, onFile)),
                payment.chargeId(),
                payment.amount(),
                payment.currency(),
                delayed ? Method.SEPA_DEBIT : Method.CARD,
                delayed ? Charge.Status.PENDING : Charge.Status.SUCCEEDED);
    }

    synchronized StripeEvent finishDelayed(String id, Charge.Status result) {
        return follow(get(id), conclude(requireNonNull(get(id).latestCharge()), result));
    }

    synchronized List<PaymentIntent> ofCustomer(String customerId) {
        return journalsByCustomer.getOrDefault(customerId, new Journal()).view(this::get);
    }

    PaymentIntent get(String id) {
        return find(id).orElseThrow(() -> new IllegalArgumentException("No intent " + id));
    }

    private synchronized StripeEvent tryAsAsked(String id, Method method, Charge.Status result) {
        PaymentIntent intent = own(id, PAYABLE);
        return charge(
                intent, Ids.next("ch_"), intent.terms().amount(), intent.terms().currency(), method, result);
    }

    private StripeEvent charge(
            PaymentIntent intent, String chargeId, long amount, String currency, Method method, Charge.Status result) {
        var charge = new Charge(
                chargeId,
                intent.id(),
                amount,
                currency,
                method,
                result,
                intent.terms().metadata(),
                now());
        charges.put(chargeId, charge);
        if (result != Charge.Status.FAILED) {
            balance.charged(charge, () -> chargeNow(chargeId));
        }
        return follow(intent, charge);
    }

    private Charge conclude(Charge pending, Charge.Status result) {
        Charge charge = pending.with(result);
        charges.put(charge.id(), charge);
        if (result == Charge.Status.FAILED) {
            balance.chargeFailed(charge);
        }
        return charge;
    }

    private StripeEvent follow(PaymentIntent intent, Charge charge) {
        return switch (charge.status()) {
            case PENDING -> store("payment_intent.processing", intent.with(Status.PROCESSING, charge));
            case SUCCEEDED -> store("payment_intent.succeeded", intent.with(Status.SUCCEEDED, charge));
            case FAILED -> store("payment_intent.payment_failed", intent.with(Status.REQUIRES_PAYMENT_METHOD, charge));
        };
    }

    private StripeEvent store(String eventType, PaymentIntent intent) {
        byId.put(intent.id(), intent);
        return webhooks.record(eventType, intent);
    }

    private PaymentIntent own(String id, Set<Status> allowed) {
        PaymentIntent intent = get(id);
        if (intent.terms().ofCheckout()) {
            throw new IllegalStateException("Intent " + id + " belongs to a Checkout Session");
        }
        if (!allowed.contains(intent.status())) {
            throw new IllegalStateException("Intent " + id + " is " + intent.status());
        }
        return intent;
    }

    private synchronized Charge chargeNow(String id) {
        return requireNonNull(charges.get(id));
    }

    private Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.SECONDS);
    }
}
