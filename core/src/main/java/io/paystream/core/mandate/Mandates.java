package io.paystream.core.mandate;

import io.paystream.core.common.Refusal;
import io.paystream.core.common.Stamp;
import io.paystream.core.db.Database;
import io.paystream.core.db.Names;
import io.paystream.core.db.Sql;
import io.paystream.core.job.Job;
import io.paystream.core.job.Jobs;
import io.paystream.core.order.OrderTerms;
import io.paystream.core.outbox.EventType;
import io.paystream.core.outbox.Outbox;
import io.paystream.core.outbox.Owner;
import io.paystream.money.Currency;
import io.paystream.provider.Mode;
import io.paystream.provider.recurring.SavedMethod;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores mandates. Each change of status commits with its event. */
public final class Mandates {
    private record EventData(
            String mandateId,
            String orderNo,
            @Nullable String payerRef,
            @Nullable String label,
            Mandate.@Nullable Revoker revokedBy) {}

    private final Database database;
    private final Outbox outbox;
    private final Jobs jobs;

    public Mandates(Database database, Outbox outbox, Jobs jobs) {
        this.database = database;
        this.outbox = outbox;
        this.jobs = jobs;
    }

    /** Call in the transaction that stores the order. */
    public void propose(OrderTerms order, Mandate.Terms terms) {
        Database.requireTransaction();
        database.sql("""
                        insert into mandates (id, app_id, merchant_id, mode, order_no, description, currency, created_at, payer_ref, max_minor, status)
                        values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'pending')""")
                .params(
                        Objects.requireNonNull(order.mandate()).mandateId(),
                        order.appId(),
                        order.merchantId(),
                        Names.of(order.mode()),
                        order.orderNo(),
                        terms.description(),
                        order.amount().currency().code(),
                        Sql.at(order.createdAt()))
                .param(terms.payerRef())
                .param(terms.maxMinor())
                .update();
    }

    public Optional<Mandate> find(String id) {
        return database.sql("select * from mandates where id = ?")
                .param(id)
                .query(Mandates::read)
                .optional();
    }

    /** The mandate that an order names, which must be its own app's. */
    public Mandate of(OrderTerms order) {
        return Optional.ofNullable(order.mandate())
                .flatMap(link -> find(link.mandateId()))
                .filter(mandate -> order.appId().equals(mandate.owner().appId()))
                .orElseThrow(() -> Refusal.invalid("mandate_id", "names no mandate of this app"));
    }

    /** No charge is sent after this commits, and a job has the channel forget the method. Repeating it changes nothing. */
    public void revoke(String id, Mandate.Revoker by, Stamp stamp) {
        database.run(() -> {
            Mandate mandate = lock(id);
            if (become(mandate, Mandate.Status.REVOKED, by, stamp) && by != Mandate.Revoker.CHANNEL) {
                jobs.schedule(List.of(Job.mandate(id, stamp.at())));
            }
        });
    }

    /** The channel has said that a saved method is gone. */
    public void withdrawn(String accountId, String token, Stamp stamp) {
        lockMethod(accountId, token);
        database.sql("insert into withdrawn_methods values (?, ?) on conflict do nothing")
                .params(accountId, token)
                .update();
        database.sql("select id from mandates where account_id = ? and token = ? order by id")
                .params(accountId, token)
                .query((row, _) -> row.getString(1))
                .list()
                .forEach(id -> revoke(id, Mandate.Revoker.CHANNEL, stamp));
    }

    /** Keeps the token even if the mandate was revoked meanwhile, so that the channel can be told to forget it. */
    void saved(String id, String accountId, SavedMethod.Saved method, Stamp stamp) {
        database.run(() -> {
            lockMethod(accountId, method.token());
            database.sql("update mandates set account_id = ?, token = ?, label = ? where id = ? and token is null")
                    .params(accountId, method.token(), method.label(), id)
                    .update();
            boolean gone = database.sql(
                            "select exists (select from withdrawn_methods where account_id = ? and token = ?)")
                    .params(accountId, method.token())
                    .query(Boolean.class)
                    .single();
            become(
                    lock(id),
                    gone ? Mandate.Status.REVOKED : Mandate.Status.ACTIVE,
                    gone ? Mandate.Revoker.CHANNEL : null,
                    stamp);
        });
    }

    void fail(String id, Stamp stamp) {
        database.run(() -> become(lock(id), Mandate.Status.FAILED, null, stamp));
    }

    /** Whether another mandate still needs the same saved method. */
    boolean isShared(Mandate mandate) {
        return database.sql(
                        "select exists (select from mandates where account_id = ? and token = ? and status = 'active')")
                .param(mandate.accountId())
                .param(mandate.token())
                .query(Boolean.class)
                .single();
    }

    private boolean become(Mandate mandate, Mandate.Status next, Mandate.@Nullable Revoker by, Stamp stamp) {
        if (!mandate.status().canBecome(next)) {
            return false;
        }
        database.sql("update mandates set status = ?, revoked_by = ?, "
                        + (next == Mandate.Status.ACTIVE ? "activated_at" : "ended_at") + " = ? where id = ?")
                .param(Names.of(next))
                .param(by == null ? null : Names.of(by))
                .params(Sql.at(stamp.at()), mandate.id())
                .update();
        EventType type = switch (next) {
            case ACTIVE -> EventType.MANDATE_ACTIVATED;
            case REVOKED -> EventType.MANDATE_REVOKED;
            case FAILED, PENDING -> EventType.MANDATE_FAILED;
        };
        outbox.announce(
                type,
                mandate.owner(),
                mandate.id(),
                new EventData(mandate.id(), mandate.orderNo(), mandate.terms().payerRef(), mandate.label(), by),
                stamp);
        return true;
    }

    private Mandate lock(String id) {
        return database.sql("select * from mandates where id = ? for no key update")
                .param(id)
                .query(Mandates::read)
                .optional()
                .orElseThrow(() -> Refusal.notFound("mandate"));
    }

    private void lockMethod(String accountId, String token) {
        database.sql("select pg_advisory_xact_lock(hashtextextended(?, 0))")
                .param(accountId + " " + token)
                .query()
                .singleRow();
    }

    private static Mandate read(ResultSet row, int index) throws SQLException {
        return new Mandate(
                row.getString("id"),
                Owner.app(
                        row.getString("app_id"),
                        row.getString("merchant_id"),
                        Names.parse(Mode.class, row.getString("mode"))),
                row.getString("order_no"),
                new Mandate.Terms(
                        row.getString("description"), row.getString("payer_ref"), Sql.longOrNull(row, "max_minor")),
                Currency.of(row.getString("currency")),
                Names.parse(Mandate.Status.class, row.getString("status")),
                row.getString("account_id"),
                row.getString("token"),
                row.getString("label"),
                Sql.instantOrNull(row, "ended_at"));
    }
}
