package io.paystream.core.settlement;

import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import io.paystream.core.ledger.Purse;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A span of time with about {@link #PAYMENTS} of a purse's pending payments. Going by stretches, no statement has to test
 * a whole day of payments that are held back, and none is tested over and over.
 *
 * @param from null for the oldest
 */
record Stretch(Purse purse, @Nullable Instant from, Instant before) {
    static final int PAYMENTS = 20_000;
    static final String CONDITION = "account = ? and paid_at >= coalesce(?::timestamptz, '-infinity') and paid_at < ?";

    /** The first part of this one. */
    Stretch shortened(Database database) {
        return database.sql("select paid_at + interval '1 microsecond' as next from pending_funds where " + CONDITION
                        + " order by paid_at offset " + (PAYMENTS - 1) + " limit 1")
                .params(parameters())
                .query((row, _) -> new Stretch(purse, from, Sql.instant(row, "next")))
                .optional()
                .orElse(this);
    }

    /** For {@link #CONDITION}. */
    @Nullable
    Object[] parameters() {
        return new @Nullable Object[] {purse.pending().name(), from == null ? null : Sql.at(from), Sql.at(before)};
    }
}
