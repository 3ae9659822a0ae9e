package io.paystream.core.order;

import io.paystream.core.common.Stamp;
import io.paystream.core.product.Product;
import io.paystream.money.Money;
import io.paystream.provider.CreateOutcome;
import io.paystream.provider.Mode;
import io.paystream.provider.Payer;
import io.paystream.provider.Payload;
import io.paystream.provider.QueryOutcome;
import io.paystream.provider.Session;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** One order, and everything that a request, a worker or a channel can do to it. */
final class OrderStory {
    enum Verb {
        BEGIN_WHILE_CALLER_WAITS,
        BEGIN_IN_BACKGROUND,
        OPENED,
        OPENING_REFUSED,
        OPENING_UNKNOWN,
        STILL_OPEN,
        ENDED,
        STANDING_UNKNOWN,
        PAY,
        FAIL,
        CANCEL,
        EXPIRE,
        RENEW
    }

    /** A verb that concerns an attempt takes the one so many before the latest, counting round. */
    record Step(Verb verb, int attemptsBack, int secondsLater) {}

    private static final Duration LIFETIME = Duration.ofMinutes(30);
    private static final AttemptPlan PLAN =
            new AttemptPlan("acct_1", new Wish("fake", null, Payer.UNKNOWN), "only account", AttemptPlan.Extras.NONE);

    final Order order;
    private Instant now = Instant.parse("2027-01-01T00:00:00Z");

    OrderStory() {
        var tea = new Product(null, "Tea", Money.of(1000, "USD"), null);
        var terms = new OrderTerms(
                OrderNumbers.next(),
                "app_1",
                "mch_1",
                Mode.TEST,
                "cart-1",
                tea,
                "{}",
                null,
                LIFETIME,
                now,
                "secret",
                null);
        order = Order.place(terms, Stamp.newTrace(now));
    }

    Instant now() {
        return now;
    }

    /** Gives false if the order refused. */
    boolean take(Step step) {
        now = now.plusSeconds(step.secondsLater());
        try {
            apply(step, Stamp.newTrace(now));
            return true;
        } catch (IllegalStateException _) {
            return false;
        }
    }

    /** All that would be stored. */
    List<Object> snapshot() {
        List<Object> parts = new ArrayList<>(List.of(order.state(), List.copyOf(order.newEvents())));
        for (Attempt attempt : order.attempts()) {
            parts.add(Arrays.asList(attempt.status(), attempt.session(), attempt.failure(), attempt.nextQueryAt()));
        }
        return parts;
    }

    private void apply(Step step, Stamp stamp) {
        switch (step.verb()) {
            case BEGIN_WHILE_CALLER_WAITS -> order.beginAttempt(PLAN, true, now);
            case BEGIN_IN_BACKGROUND -> order.beginAttempt(PLAN, false, now);
            case OPENED ->
                opening(step, new CreateOutcome.Opened(new Session("ref", new Payload.Qr("qr"), now)), stamp);
            case OPENING_REFUSED -> opening(step, new CreateOutcome.Refused("refused", "No"), stamp);
            case OPENING_UNKNOWN -> opening(step, new CreateOutcome.Unknown("timeout"), stamp);
            case STILL_OPEN -> standing(step, new QueryOutcome.Answered(QueryOutcome.Standing.OPEN, List.of()));
            case ENDED -> standing(step, new QueryOutcome.Answered(QueryOutcome.Standing.ENDED, List.of()));
            case STANDING_UNKNOWN -> standing(step, new QueryOutcome.Unknown("timeout"));
            case PAY ->
                onAttempt(step, attempt -> order.pay(attempt, Payment.of("receipt at " + now, now, 6, "{}"), stamp));
            case FAIL -> onAttempt(step, attempt -> order.fail(attempt, new Attempt.Failure("declined", null), stamp));
            case CANCEL -> order.cancel(stamp);
            case EXPIRE -> order.expire(stamp);
            case RENEW -> order.renew(LIFETIME, now);
        }
    }

    private void opening(Step step, CreateOutcome outcome, Stamp stamp) {
        onAttempt(step, attempt -> order.recordOpening(attempt, outcome, attempt.callerWaits(), stamp));
    }

    private void standing(Step step, QueryOutcome outcome) {
        onAttempt(step, attempt -> order.recordStanding(attempt, outcome, now));
    }

    private void onAttempt(Step step, Consumer<Attempt> action) {
        List<Attempt> attempts = order.attempts();
        if (!attempts.isEmpty()) {
            action.accept(attempts.get(Math.floorMod(-1 - step.attemptsBack(), attempts.size())));
        }
    }
}
