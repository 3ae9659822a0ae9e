package io.paystream.api.checkout;

import io.paystream.core.channel.Providers;
import io.paystream.core.mandate.Mandate;
import io.paystream.core.mandate.Mandates;
import io.paystream.core.order.Attempt;
import io.paystream.core.order.AttemptStatus;
import io.paystream.core.order.Order;
import io.paystream.core.order.StoredSession;
import io.paystream.core.order.Wish;
import io.paystream.provider.RenderType;
import io.paystream.provider.Scene;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Decides which page an order calls for. */
@Component
final class Situations {
    enum Stage {
        CHOOSE,
        /** No method can take the order. */
        UNAVAILABLE,
        /** This browser blocks every method that can take the order. */
        BLOCKED,
        /** The channel has yet to give a session. */
        OPENING,
        SESSION,
        /** The payer is back from the channel, which has not reported yet. */
        CONFIRMING,
        /** A charge or a delayed payment is under way. */
        PROCESSING,
        /** The time is up, and the order waits for its channel's last word. */
        CLOSING,
        PAID,
        EXPIRED,
        CANCELED
    }

    /** @param mandate the one that this order's payer agrees to */
    record Situation(
            Stage stage,
            List<Offers.Offer> offers,
            @Nullable Notice notice,
            @Nullable Mandate mandate) {}

    private final Offers offers;
    private final Progress progress;
    private final Providers providers;
    private final Mandates mandates;

    Situations(Offers offers, Progress progress, Providers providers, Mandates mandates) {
        this.offers = offers;
        this.progress = progress;
        this.providers = providers;
        this.mandates = mandates;
    }

    Situation of(Order order, Visit visit, Instant now) {
        Stage stage = switch (order.status()) {
            case PAID -> Stage.PAID;
            case CANCELED -> Stage.CANCELED;
            case EXPIRED -> Stage.EXPIRED;
            case PENDING -> whilePending(order, visit, now);
        };
        Mandate mandate = mandateOf(order).orElse(null);
        if (stage != Stage.CHOOSE) {
            return new Situation(stage, List.of(), null, mandate);
        }
        List<Offers.Offer> available = offers.of(order, visit, false, now);
        Notice notice =
                order.latestAttempt().map(attempt -> noticeOf(attempt, now)).orElse(null);
        if (available.isEmpty()) {
            stage = offers.anyIsBlocked(order, visit, now) ? Stage.BLOCKED : Stage.UNAVAILABLE;
        }
        return new Situation(stage, available, notice, mandate);
    }

    /** Not that of a charge, whose link is no key to the mandate. */
    Optional<Mandate> mandateOf(Order order) {
        return order.terms().savesMethod() ? Optional.of(mandates.of(order.terms())) : Optional.empty();
    }

    boolean needsConsent(Order order) {
        return mandateOf(order)
                .filter(mandate -> mandate.status() == Mandate.Status.PENDING)
                .isPresent();
    }

    /** Whether this browser can go on with an open attempt, which the app or another device may have opened. */
    boolean canContinue(Order order, Attempt attempt, Visit visit, Instant now) {
        if (attempt.plan().wish().origin() != Wish.Origin.CHECKOUT && needsConsent(order)) {
            return false;
        }
        if (visit.blocks(attempt.plan().method())) {
            return false;
        }
        StoredSession session = attempt.session();
        if (session == null) {
            return true;
        }
        boolean inOwnBrowser = providers
                .find(attempt.plan().method())
                .filter(visit::isInBrowserOf)
                .isPresent();
        return session.expiresAt().isAfter(now)
                && (session.renderType() == RenderType.SDK
                        ? inOwnBrowser && attempt.plan().scene() == Scene.JSAPI
                        : !inOwnBrowser || attempt.plan().scene() != Scene.H5);
    }

    private Stage whilePending(Order order, Visit visit, Instant now) {
        Attempt open = order.openAttempt().orElse(null);
        if (open != null && (open.plan().isCharge() || progress.isUnderWay(order, open))) {
            return Stage.PROCESSING;
        }
        if (order.isOverdue(now)) {
            return order.attempts().stream().anyMatch(Attempt::isWatched) ? Stage.CLOSING : Stage.EXPIRED;
        }
        if (open == null || visit.step() == Visit.Step.CHOOSE) {
            return Stage.CHOOSE;
        }
        // A channel's app may return the payer in another browser than the one that set out.
        if (visit.step() == Visit.Step.BACK) {
            return Stage.CONFIRMING;
        }
        if (!canContinue(order, open, visit, now)) {
            return Stage.CHOOSE;
        }
        return open.isOpening() ? Stage.OPENING : Stage.SESSION;
    }

    private static @Nullable Notice noticeOf(Attempt latest, Instant now) {
        StoredSession session = latest.session();
        if (latest.status() == AttemptStatus.FAILED) {
            return Notice.FAILED;
        }
        return !latest.isPending() || (session != null && !session.expiresAt().isAfter(now)) ? Notice.ENDED : null;
    }
}
