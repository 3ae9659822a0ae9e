package io.paystream.core.order;

import io.paystream.core.common.Json;
import io.paystream.core.db.Columns;
import io.paystream.core.db.Database;
import io.paystream.core.db.Names;
import io.paystream.core.db.Sql;
import io.paystream.provider.Payer;
import io.paystream.provider.RenderType;
import io.paystream.provider.Scene;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code attempts} table. */
final class AttemptRows {
    private final Database database;

    AttemptRows(Database database) {
        this.database = database;
    }

    List<Attempt> of(Collection<String> orderNos) {
        return database.sql("select * from attempts where order_no = any(?::text[]) order by order_no, ordinal")
                .param(Sql.array(orderNos))
                .query(AttemptRows::read)
                .list();
    }

    void insert(List<Attempt> attempts) {
        database.write(
                """
                insert into attempts (order_no, ordinal, status, caller_waits, provider_ref, render_type, payload,
                  session_expires_at, failure_code, failure_message, next_query_at,
                  account_id, method, scene, payer, routing, extras, created_at, expires_at)
                {rows}""",
                keyAndState(attempts)
                        .text(attempt -> attempt.plan().accountId())
                        .text(attempt -> attempt.plan().method())
                        .name(attempt -> attempt.plan().scene())
                        .text(attempt -> attempt.plan().payer().equals(Payer.UNKNOWN)
                                ? null
                                : Json.write(attempt.plan().payer()))
                        .text(attempt -> attempt.plan().routing())
                        .text(attempt -> attempt.plan().extras().equals(AttemptPlan.Extras.NONE)
                                ? null
                                : Json.write(attempt.plan().extras()))
                        .time(Attempt::createdAt)
                        .time(Attempt::expiresAt));
    }

    void update(List<Attempt> attempts) {
        database.write("""
                update attempts a set status = next.status, caller_waits = next.caller_waits,
                  provider_ref = next.provider_ref, render_type = next.render_type, payload = next.payload,
                  session_expires_at = next.session_expires_at, failure_code = next.failure_code,
                  failure_message = next.failure_message, next_query_at = next.next_query_at
                from ({rows})
                  next (order_no, ordinal, status, caller_waits, provider_ref, render_type, payload,
                    session_expires_at, failure_code, failure_message, next_query_at)
                where a.order_no = next.order_no and a.ordinal = next.ordinal""", keyAndState(attempts));
    }

    private static Columns<Attempt> keyAndState(List<Attempt> attempts) {
        return Columns.of(attempts)
                .text(Attempt::orderNo)
                .integer(Attempt::ordinal)
                .name(Attempt::status)
                .bool(Attempt::callerWaits)
                .text(Attempt::providerRef)
                .name(attempt -> part(attempt.session(), StoredSession::renderType))
                .text(attempt -> part(attempt.session(), StoredSession::payloadJson))
                .time(attempt -> part(attempt.session(), StoredSession::expiresAt))
                .text(attempt -> part(attempt.failure(), Attempt.Failure::code))
                .text(attempt -> part(attempt.failure(), Attempt.Failure::message))
                .time(Attempt::nextQueryAt);
    }

    private static <T, V> @Nullable V part(@Nullable T whole, Function<T, @Nullable V> part) {
        return whole == null ? null : part.apply(whole);
    }

    private static Attempt read(ResultSet row, int index) throws SQLException {
        String scene = row.getString("scene");
        String payer = row.getString("payer");
        AttemptPlan.Extras extras = row.getString("extras") == null
                ? AttemptPlan.Extras.NONE
                : Sql.json(row, "extras", AttemptPlan.Extras.class);
        var plan = new AttemptPlan(
                row.getString("account_id"),
                new Wish(
                        row.getString("method"),
                        scene == null ? null : Names.parse(Scene.class, scene),
                        payer == null ? Payer.UNKNOWN : Json.MAPPER.readValue(payer, Payer.class),
                        extras.origin(),
                        extras.onlyAccountId()),
                row.getString("routing"),
                extras);
        String failureCode = row.getString("failure_code");
        var state = new Attempt.State(
                Names.parse(AttemptStatus.class, row.getString("status")),
                row.getBoolean("caller_waits"),
                readSession(row),
                failureCode == null ? null : new Attempt.Failure(failureCode, row.getString("failure_message")),
                Sql.instantOrNull(row, "next_query_at"));
        return new Attempt(
                row.getString("order_no"),
                row.getInt("ordinal"),
                plan,
                Sql.instant(row, "created_at"),
                Sql.instant(row, "expires_at"),
                state,
                true);
    }

    private static @Nullable StoredSession readSession(ResultSet row) throws SQLException {
        String providerRef = row.getString("provider_ref");
        return providerRef == null
                ? null
                : new StoredSession(
                        providerRef,
                        Names.parse(RenderType.class, row.getString("render_type")),
                        row.getString("payload"),
                        Sql.instant(row, "session_expires_at"));
    }
}
