package io.paystream.core.followup;

import io.paystream.core.channel.ChannelCalls;
import io.paystream.core.common.Refusal;
import io.paystream.core.common.Stamp;
import io.paystream.core.order.Attempt;
import io.paystream.core.order.AttemptPlan;
import io.paystream.core.order.Order;
import io.paystream.core.order.Wish;
import io.paystream.core.routing.Reservations;
import io.paystream.core.routing.Routing;
import io.paystream.provider.CreateOutcome;
import java.time.Instant;
import java.util.List;

/**
 * Begins attempts, and fails over. Another account is tried only while no money can move on the first: the channel
 * refused, or it did not answer and so no payer has seen a session.
 */
public final class Openings {
    private static final int MAX_FAILOVERS = 2;

    private final Routing routing;
    private final Reservations reservations;
    private final ChannelCalls calls;
    private final ChannelQuestions questions;

    public Openings(Routing routing, Reservations reservations, ChannelCalls calls, ChannelQuestions questions) {
        this.routing = routing;
        this.reservations = reservations;
        this.calls = calls;
        this.questions = questions;
    }

    /** Whether beginning on one of these can take the database, and so must wait for the order's transaction. */
    public boolean needsTransaction(Order order, List<Routing.Candidate> candidates) {
        return candidates.stream()
                .anyMatch(candidate -> reservations.areNeeded(
                        candidate.account(), order.terms().amount()));
    }

    /**
     * Begins an attempt on the first candidate that has room. A channel that needs no network call is opened here, to
     * commit with it; for any other the attempt must be stored first, and then opened.
     */
    public void begin(Order order, Wish wish, List<Routing.Candidate> candidates, boolean callerWaits, Stamp stamp) {
        Reservations.Result reserved = reserveFirst(order, wish, candidates, 0, stamp.at());
        start(order, reserved, candidates, callerWaits, stamp);
    }

    /** Records what a channel said when asked to open an attempt, and moves on to another account if that may help. */
    void record(Order order, Attempt attempt, CreateOutcome outcome, boolean callerWaits, Stamp stamp) {
        boolean mayFailOver = attempt.isOpening() && !(outcome instanceof CreateOutcome.Opened);
        record(
                order,
                attempt,
                outcome,
                mayFailOver ? candidatesFor(order, attempt, stamp.at()) : List.of(),
                callerWaits,
                stamp);
    }

    private void record(
            Order order,
            Attempt attempt,
            CreateOutcome outcome,
            List<Routing.Candidate> candidates,
            boolean callerWaits,
            Stamp stamp) {
        List<Routing.Candidate> others = outcome instanceof CreateOutcome.Opened
                ? List.of()
                : untried(order, attempt, outcome, candidates, stamp.at());
        if (!others.isEmpty()) {
            Reservations.Result next = reserveFirst(
                    order,
                    attempt.plan().wish(),
                    others,
                    attempt.plan().extras().failovers() + 1,
                    stamp.at());
            if (next.obstacle() == null) {
                order.giveWay(attempt, outcome, stamp.at());
                start(order, next, candidates, callerWaits, stamp);
                return;
            }
        }
        order.recordOpening(attempt, outcome, callerWaits, stamp);
    }

    private void start(
            Order order,
            Reservations.Result reserved,
            List<Routing.Candidate> candidates,
            boolean callerWaits,
            Stamp stamp) {
        AttemptPlan plan = reserved.plan();
        Attempt attempt = order.beginAttempt(plan, callerWaits, stamp.at());
        CreateOutcome.Refused obstacle = reserved.obstacle();
        if (obstacle != null) {
            order.recordOpening(attempt, obstacle, callerWaits, stamp);
        } else if (!plan.isCharge() && calls.createsLocally(questions.accountOf(attempt), plan.scene())) {
            record(order, attempt, questions.create(order, attempt), candidates, callerWaits, stamp);
        }
    }

    private Reservations.Result reserveFirst(
            Order order, Wish wish, List<Routing.Candidate> candidates, int failovers, Instant now) {
        String passed = "";
        for (int i = 0; ; i++) {
            Routing.Candidate candidate = candidates.get(i);
            Reservations.Result result = reservations.reserve(
                    order,
                    wish,
                    new Routing.Candidate(candidate.account(), candidate.reason() + passed),
                    failovers,
                    now);
            CreateOutcome.Refused obstacle = result.obstacle();
            if (obstacle == null || i == candidates.size() - 1) {
                return result;
            }
            passed += "; " + candidate.account().id() + " passed over: " + obstacle.code();
        }
    }

    private List<Routing.Candidate> candidatesFor(Order order, Attempt attempt, Instant now) {
        try {
            return routing.candidates(order.terms(), attempt.plan().wish(), now);
        } catch (Refusal _) {
            return List.of();
        }
    }

    private static List<Routing.Candidate> untried(
            Order order, Attempt attempt, CreateOutcome outcome, List<Routing.Candidate> candidates, Instant now) {
        int failovers = attempt.plan().extras().failovers();
        List<Attempt> all = order.attempts();
        if (failovers >= MAX_FAILOVERS || all.size() >= Order.MAX_ATTEMPTS || order.isOverdue(now)) {
            return List.of();
        }
        List<String> tried = all.subList(all.size() - 1 - failovers, all.size()).stream()
                .map(each -> each.plan().accountId())
                .toList();
        String why = "failover from " + attempt.plan().accountId()
                + (outcome instanceof CreateOutcome.Refused ? ", which refused; " : ", which did not answer; ");
        return candidates.stream()
                .filter(candidate -> !tried.contains(candidate.account().id()))
                .map(candidate -> new Routing.Candidate(candidate.account(), why + candidate.reason()))
                .toList();
    }
}
