package io.paystream.core.transfer;

import io.paystream.core.common.Backoff;
import io.paystream.core.db.Names;
import io.paystream.core.db.Sql;
import io.paystream.money.Money;
import io.paystream.provider.TransferOutcome;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What changes about a refund or payout. */
public record TransferState(
        TransferStatus status,
        @Nullable String providerRef,
        @Nullable String failureCode,
        @Nullable Instant succeededAt) {
    public static final TransferState NEW = new TransferState(TransferStatus.PENDING, null, null, null);
    /** The channel has moved another amount under our number, as it may have before a backup was restored. */
    public static final String AMOUNT_DIFFERS = "amount_differs";

    public static TransferState read(ResultSet row) throws SQLException {
        return new TransferState(
                Names.parse(TransferStatus.class, row.getString("status")),
                row.getString("provider_ref"),
                row.getString("failure_code"),
                Sql.instantOrNull(row, "succeeded_at"));
    }

    /** Parameters for {@code status, provider_ref, failure_code, succeeded_at}. */
    public List<@Nullable Object> columns() {
        return Arrays.asList(
                Names.of(status), providerRef, failureCode, succeededAt == null ? null : Sql.at(succeededAt));
    }

    /** The state once the channel has said this. An answer that comes twice or out of date changes nothing. */
    public TransferState after(Reply reply, Money amount, Instant now) {
        TransferOutcome outcome = reply.outcome();
        if (status != TransferStatus.PENDING) {
            return status == TransferStatus.SUCCEEDED
                            && reply.fromQuery()
                            && outcome instanceof TransferOutcome.Failed returned
                    ? become(TransferStatus.FAILED, returned.code(), now)
                    : this;
        }
        return switch (outcome) {
            case TransferOutcome.Succeeded sent ->
                sent.amount().equals(amount)
                        ? known(sent.providerRef()).become(TransferStatus.SUCCEEDED, null, now)
                        : known(sent.providerRef()).become(TransferStatus.NEEDS_REVIEW, AMOUNT_DIFFERS, now);
            case TransferOutcome.Failed failed -> become(TransferStatus.FAILED, failed.code(), now);
            case TransferOutcome.Stuck stuck ->
                known(stuck.providerRef()).become(TransferStatus.NEEDS_REVIEW, stuck.code(), now);
            case TransferOutcome.NotRefundable refused -> become(TransferStatus.NEEDS_REVIEW, refused.code(), now);
            case TransferOutcome.Pending pending -> known(pending.providerRef());
            case TransferOutcome.NotFound _, TransferOutcome.Unknown _ -> this;
        };
    }

    public TransferState become(TransferStatus next, @Nullable String code, Instant now) {
        if (!status.canBecome(next)) {
            throw new IllegalStateException("A transfer cannot go from " + status + " to " + next);
        }
        return new TransferState(next, providerRef, code, next == TransferStatus.SUCCEEDED ? now : succeededAt);
    }

    /**
     * When to ask the channel again. A success is asked about three more times, in case word of a return is lost. A
     * question that got no answer is always repeated soon: a notice of a return may have prompted it.
     */
    public Optional<Instant> nextCheck(Reply latest, Instant createdAt, Instant now) {
        if (status == TransferStatus.PENDING || (isWatched() && latest.outcome() instanceof TransferOutcome.Unknown)) {
            return Optional.of(Backoff.next(createdAt, now, Backoff.URGENT));
        }
        Instant since = succeededAt;
        return status != TransferStatus.SUCCEEDED || since == null
                ? Optional.empty()
                : Stream.of(1, 7, 30)
                        .map(days -> since.plus(Duration.ofDays(days)))
                        .filter(now::isBefore)
                        .findFirst();
    }

    /** An operator may say how it ended: it needs review, or its channel has not decided it in a week. */
    public boolean awaitsOperator(Instant createdAt, Instant now) {
        return status == TransferStatus.NEEDS_REVIEW
                || (status == TransferStatus.PENDING
                        && !createdAt.plus(Duration.ofDays(7)).isAfter(now));
    }

    /** The channel may still change it. */
    public boolean isWatched() {
        return status == TransferStatus.PENDING || status == TransferStatus.SUCCEEDED;
    }

    private TransferState known(String ref) {
        return new TransferState(status, ref, failureCode, succeededAt);
    }
}
