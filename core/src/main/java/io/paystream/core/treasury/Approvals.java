package io.paystream.core.treasury;

import io.paystream.core.access.Caller;
import io.paystream.core.access.Operators;
import io.paystream.core.access.Sponsors;
import io.paystream.core.common.Ids;
import io.paystream.core.common.Json;
import io.paystream.core.common.Refusal;
import io.paystream.core.common.Stamp;
import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import io.paystream.core.idempotency.Made;
import io.paystream.provider.Mode;
import org.jspecify.annotations.Nullable;

/** Actions on test money happen at once. Those on live money wait for an operator other than the one who asked. */
public final class Approvals {
    /** What became of a request. */
    public sealed interface Outcome {}

    public record Done(Made made) implements Outcome {}

    public record Waiting(String approvalId) implements Outcome {}

    private record Pending(Action action, String requestedBy) {}

    private final Database database;
    private final Actions actions;
    private final Operators operators;
    private final Sponsors sponsors;

    public Approvals(Database database, Actions actions, Operators operators, Sponsors sponsors) {
        this.sponsors = sponsors;
        this.operators = operators;
        this.database = database;
        this.actions = actions;
    }

    public Outcome request(Action action, Caller.Operator operator, Stamp stamp) {
        if (action.mode() == Mode.TEST) {
            return new Done(actions.carryOut(action, stamp));
        }
        // A rehearsal tells the one who asks, and not the approver, what is wrong with the request.
        Made rehearsed = database.rehearse(() -> actions.carryOut(action, stamp));
        if (!rehearsed.isNew() && !(action instanceof Action.NewDestination)) {
            return new Done(rehearsed);
        }
        String id = Ids.next("apr_");
        database.sql(
                        "insert into approvals (id, action, merchant_id, requested_by, requested_at, status) values (?, ?::json, ?, ?, ?, 'pending')")
                .params(id, Json.write(action))
                .param(action.merchantId())
                .params(operator.id(), Sql.at(stamp.at()))
                .update();
        return new Waiting(id);
    }

    /** If the action is refused by now, the request stays pending. */
    public void approve(String id, Caller.Operator operator, Stamp stamp) {
        Pending pending = lockPending(id);
        if (pending.requestedBy().equals(operator.id())) {
            throw new Refusal(
                    403, "second_operator_needed", null, "You asked for this, so another operator must approve it");
        }
        if (sponsors.mayBeOnePerson(pending.requestedBy(), operator.id())) {
            throw new Refusal(
                    403,
                    "second_operator_needed",
                    null,
                    "You sponsor the operator who asked, or they you, or you share a sponsor. Another operator must approve it");
        }
        if (operators.active(pending.requestedBy()).isEmpty()) {
            throw Refusal.conflict(
                    "wrong_status", "The operator who asked for this is disabled, so it can only be rejected");
        }
        decide(
                id,
                "approved",
                operator,
                null,
                actions.carryOut(pending.action(), stamp).id(),
                stamp);
    }

    /** The one who asked may do this too, to withdraw the request. */
    public void reject(String id, Caller.Operator operator, String reason, Stamp stamp) {
        lockPending(id);
        decide(id, "rejected", operator, reason, null, stamp);
    }

    private Pending lockPending(String id) {
        Database.requireTransaction();
        return database.sql("select * from approvals where id = ? for no key update")
                .param(id)
                .query((row, _) -> {
                    if (!row.getString("status").equals("pending")) {
                        throw Refusal.conflict("wrong_status", "This request is already " + row.getString("status"));
                    }
                    return new Pending(Sql.json(row, "action", Action.class), row.getString("requested_by"));
                })
                .optional()
                .orElseThrow(() -> Refusal.notFound("approval"));
    }

    private void decide(
            String id,
            String status,
            Caller.Operator operator,
            @Nullable String reason,
            @Nullable String resultId,
            Stamp stamp) {
        database.sql(
                        "update approvals set status = ?, decided_by = ?, decided_at = ?, reason = ?, result_id = ? where id = ?")
                .params(status, operator.id(), Sql.at(stamp.at()))
                .param(reason)
                .param(resultId)
                .param(id)
                .update();
    }
}
