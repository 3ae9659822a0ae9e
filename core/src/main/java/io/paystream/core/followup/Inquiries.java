package io.paystream.core.followup;

import io.paystream.core.common.Stamp;
import io.paystream.core.order.Attempt;
import io.paystream.core.order.Order;
import io.paystream.core.order.Orders;
import io.paystream.core.settle.NewReport;
import io.paystream.core.settle.Reports;
import io.paystream.core.settle.Settler;
import io.paystream.provider.QueryOutcome;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Brings orders up to date with what their channels said. */
public final class Inquiries {
    private final Orders orders;
    private final Reports reports;
    private final Settler settler;
    private final Openings openings;

    public Inquiries(Orders orders, Reports reports, Settler settler, Openings openings) {
        this.openings = openings;
        this.orders = orders;
        this.reports = reports;
        this.settler = settler;
    }

    /**
     * Locks the orders, settles every stored callback and each receipt just found, and then records the findings. The
     * caller may go on to close the orders, and must save them.
     */
    public Map<String, Order> lockAndApply(List<Inquiry> inquiries, Instant now) {
        Map<String, Order> locked =
                orders.lock(inquiries.stream().map(Inquiry::orderNo).toList());
        reports.store(reportsIn(inquiries));
        settler.catchUp(locked, now);
        for (Inquiry inquiry : inquiries) {
            Order order = Objects.requireNonNull(locked.get(inquiry.orderNo()));
            for (Finding finding : inquiry.findings()) {
                Attempt attempt = order.attempt(finding.attemptNo()).orElseThrow();
                switch (finding) {
                    case Finding.Opening opening -> {
                        var stamp = new Stamp(now, inquiry.stamp().traceparent());
                        openings.record(order, attempt, opening.outcome(), opening.toldDirectly(), stamp);
                    }
                    case Finding.Standing _ ->
                        inquiry.answerOn(attempt).ifPresent(outcome -> order.recordStanding(attempt, outcome, now));
                }
            }
        }
        return locked;
    }

    private static List<NewReport> reportsIn(List<Inquiry> inquiries) {
        List<NewReport> found = new ArrayList<>();
        for (Inquiry inquiry : inquiries) {
            for (Finding finding : inquiry.findings()) {
                if (finding instanceof Finding.Standing standing
                        && standing.outcome() instanceof QueryOutcome.Answered answered) {
                    answered.events()
                            .forEach(event ->
                                    found.add(NewReport.queryAnswer(standing.accountId(), event, inquiry.stamp())));
                }
            }
        }
        return found;
    }
}
