package io.paystream.channels.fake;

import io.paystream.channels.json.JsonFields;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.money.Money;
import io.paystream.provider.CallbackOutcome;
import io.paystream.provider.PaidEvent;
import io.paystream.provider.recurring.ChargeOutcome;
import io.paystream.provider.recurring.ChargeRequest;
import io.paystream.provider.recurring.SavedMethod;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Saved methods and their charges. Each call is one statement, since benchmarks make them by the hundred thousand. */
final class FakeCharges {
    private static final int STATEMENT_TIMEOUT_SECONDS = 3;
    private static final Set<String> RESULTS =
            Set.of("succeed", "decline", "processing", "late", "unreachable", "unsaved");

    // It need not wait for the disk: the commit that books its answer comes later in the same log, and does.
    private static final String CHARGE = """
            with sent (account_id, token, attempt_no, amount_minor, currency, at) as (values (?, ?, ?, ?, ?, ?::timestamptz)),
            scripted as (
                select sent.*, coalesce(result, 'succeed') as result, failure_code
                from sent left join fake_channel.charge_scripts using (account_id, token)),
            taken as (
                insert into fake_channel.charges as known
                    (account_id, attempt_no, token, amount_minor, currency, status, failure_code, times_sent, decided_at)
                select account_id, attempt_no, token, amount_minor, currency,
                       case when result in ('succeed', 'late') then 'succeeded'
                            when result = 'processing' then result else 'declined' end, failure_code, 1, at
                from scripted where result <> 'unreachable'
                on conflict (account_id, attempt_no) do update set times_sent = known.times_sent + 1
                returning *)
            select taken.*, set_config('synchronous_commit', 'off', true) from taken, scripted where result <> 'late'
            """;

    private static final String SCRIPT = """
            with script as (
                insert into fake_channel.charge_scripts values (?, ?, ?, ?)
                on conflict (account_id, token) do update set result = excluded.result, failure_code = excluded.failure_code
                returning *),
            finished as (
                update fake_channel.charges c
                set status = case result when 'succeed' then 'succeeded' else 'declined' end,
                    failure_code = script.failure_code, decided_at = ?
                from script
                where (c.account_id, c.token, c.status) = (script.account_id, script.token, 'processing')
                  and result in ('succeed', 'decline'))
            select result from script
            """;

    private interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Clock clock;
    private final Supplier<DataSource> dataSource;

    FakeCharges(Clock clock, Supplier<DataSource> dataSource) {
        this.clock = clock;
        this.dataSource = dataSource;
    }

    CallbackOutcome setScript(String accountId, JsonFields body) throws UnreadableMessageException {
        String result = body.text("result");
        if (!RESULTS.contains(result)) {
            throw body.invalid("result", "must be succeed, decline, processing, late, unreachable or unsaved");
        }
        try {
            script(
                    accountId,
                    body.text("reference"),
                    result,
                    body.optionalText("failure_code").orElse(null));
            return new CallbackOutcome.Ignored("The result is set");
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot store the fake channel's charge result", e);
        }
    }

    SavedMethod saved(String accountId, String token) {
        try {
            return first(
                                    "select from fake_channel.charge_scripts where account_id = ? and token = ? and result = 'unsaved'",
                                    _ -> true,
                                    accountId,
                                    token)
                            .isPresent()
                    ? new SavedMethod.None()
                    : new SavedMethod.Saved(token, "Fake card");
        } catch (SQLException e) {
            return new SavedMethod.Unknown(cause(e));
        }
    }

    SavedMethod forget(String accountId, String token) {
        try {
            script(accountId, token, "unsaved", "method_forgotten");
            return new SavedMethod.None();
        } catch (SQLException e) {
            return new SavedMethod.Unknown(cause(e));
        }
    }

    ChargeOutcome charge(ChargeRequest request) {
        try {
            return first(
                            CHARGE,
                            FakeCharges::outcome,
                            request.account().id(),
                            request.token(),
                            request.attemptNo(),
                            request.amount().minorUnits(),
                            request.amount().currency().code(),
                            now())
                    .orElseGet(() -> new ChargeOutcome.Unknown("The fake channel did not answer"));
        } catch (SQLException e) {
            return new ChargeOutcome.Unknown(cause(e));
        }
    }

    ChargeOutcome query(ChargeRequest request) {
        try {
            return first(
                            "select * from fake_channel.charges where account_id = ? and attempt_no = ?",
                            FakeCharges::outcome,
                            request.account().id(),
                            request.attemptNo())
                    .orElseGet(ChargeOutcome.NotFound::new);
        } catch (SQLException e) {
            return new ChargeOutcome.Unknown(cause(e));
        }
    }

    private void script(String accountId, String token, String result, @Nullable String failureCode)
            throws SQLException {
        first(SCRIPT, _ -> true, accountId, token, result, failureCode, now());
    }

    private static ChargeOutcome outcome(ResultSet charge) throws SQLException {
        String attemptNo = charge.getString("attempt_no");
        String ref = FakeRefs.forAttempt(attemptNo);
        return switch (charge.getString("status")) {
            case "succeeded" ->
                new ChargeOutcome.Paid(new PaidEvent(
                        charge.getString("account_id"),
                        attemptNo,
                        ref,
                        ref,
                        PaidEvent.Status.SUCCEEDED,
                        Money.of(charge.getLong("amount_minor"), charge.getString("currency")),
                        charge.getObject("decided_at", OffsetDateTime.class).toInstant(),
                        null,
                        "succeeded"));
            case "declined" ->
                new ChargeOutcome.Declined(Objects.requireNonNullElse(charge.getString("failure_code"), "declined"));
            default -> new ChargeOutcome.Processing();
        };
    }

    private <T> Optional<T> first(String sql, RowReader<T> reader, @Nullable Object... parameters) throws SQLException {
        try (Connection connection = dataSource.get().getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setQueryTimeout(STATEMENT_TIMEOUT_SECONDS);
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            try (ResultSet rows = statement.executeQuery()) {
                return rows.next() ? Optional.of(reader.read(rows)) : Optional.empty();
            }
        }
    }

    private OffsetDateTime now() {
        return clock.instant().atOffset(ZoneOffset.UTC);
    }

    private static String cause(SQLException failure) {
        return "Cannot reach the fake channel's records: SQLSTATE " + failure.getSQLState();
    }
}
