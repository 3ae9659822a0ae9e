package io.paystream.simulators.stripe;

import io.paystream.simulators.stripe.CheckoutSession.Payment;
import io.paystream.simulators.stripe.CheckoutSession.State;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** Every session and its transitions. One from the wrong state throws {@link IllegalStateException}. */
final class Sessions {
    private final Map<String, CheckoutSession> byId = new ConcurrentHashMap<>();
    private final Map<String, String> idsByClientReference = new ConcurrentHashMap<>();
    private final Journal journal = new Journal();
    private final Intents intents;
    private final Clock clock;
    private final String pageBase;

    Sessions(Intents intents, Clock clock, String pageBase) {
        this.intents = intents;
        this.clock = clock;
        this.pageBase = pageBase;
    }

    CheckoutSession open(CheckoutSession.Terms terms) {
        String id = Ids.next("cs_test_");
        CheckoutSession session = new CheckoutSession(id, pageBase + id, terms, now(), State.OPEN, null);
        byId.put(id, session);
        journal.add(id);
        if (terms.clientReferenceId() != null) {
            idsByClientReference.put(terms.clientReferenceId(), id);
        }
        return session;
    }

    Optional<CheckoutSession> find(String id) {
        return Optional.ofNullable(byId.get(id)).map(session -> session.at(now()));
    }

    CheckoutSession get(String id) {
        return find(id).orElseThrow(() -> new IllegalArgumentException("No session " + id));
    }

    Optional<CheckoutSession> findByClientReference(String clientReferenceId) {
        return Optional.ofNullable(idsByClientReference.get(clientReferenceId)).flatMap(this::find);
    }

    List<CheckoutSession> all() {
        return journal.view(this::get);
    }

    int count() {
        return byId.size();
    }

    CheckoutSession completeAsAsked(String id, State result) {
        CheckoutSession.Terms terms = get(id).terms();
        return complete(id, result, terms.amount(), terms.currency());
    }

    CheckoutSession complete(String id, State result, long amount, String currency) {
        Payment payment = new Payment(Ids.next("pi_"), Ids.next("ch_"), amount, currency, now());
        return move(id, State.OPEN, session -> {
            intents.chargeForCheckout(payment, session.terms(), result == State.PROCESSING);
            return session.with(result, payment);
        });
    }

    CheckoutSession finishDelayed(String id, State result) {
        return move(id, State.PROCESSING, session -> {
            intents.finishDelayed(
                    Objects.requireNonNull(session.payment()).intentId(),
                    result == State.PAID ? Charge.Status.SUCCEEDED : Charge.Status.FAILED);
            return session.with(result, session.payment());
        });
    }

    CheckoutSession expire(String id) {
        return move(id, State.OPEN, session -> session.with(State.EXPIRED, null));
    }

    private CheckoutSession move(String id, State from, UnaryOperator<CheckoutSession> change) {
        return Objects.requireNonNull(byId.compute(id, (key, _) -> {
            CheckoutSession session = get(key);
            if (session.state() != from) {
                throw new IllegalStateException("Session " + key + " is " + session.state() + ", not " + from);
            }
            return change.apply(session);
        }));
    }

    private Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.SECONDS);
    }
}
