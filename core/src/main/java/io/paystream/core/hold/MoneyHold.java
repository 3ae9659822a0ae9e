package io.paystream.core.hold;

import io.paystream.core.common.Refusal;
import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Whether refunds and payouts may be sent. The function {@code notice_restart} holds them when it can tell a restore by
 * itself. After any other restart of Postgres they wait until Kafka has been asked.
 */
public final class MoneyHold {
    private static final Logger log = LoggerFactory.getLogger(MoneyHold.class);

    private final Database database;

    public MoneyHold(Database database) {
        this.database = database;
    }

    public boolean letsMoneyOut() {
        return database.sql("select vouched and hold_reason is null from incarnation")
                .query(Boolean.class)
                .single();
    }

    /** While it is, nothing is on its way, and an operator may say how a pending refund or payout really ended. */
    public boolean isHeld() {
        return database.sql("select hold_reason is not null from incarnation")
                .query(Boolean.class)
                .single();
    }

    /** For money that an operator is about to send by hand. */
    public void requireLetsMoneyOut() {
        if (!letsMoneyOut()) {
            throw Refusal.conflict("money_held", "Money going out is held. GET /admin/pipeline says why");
        }
    }

    /** An earlier reason stands. */
    public void hold(String reason, Instant now) {
        if (database.sql("update incarnation set hold_reason = ?, held_at = ? where hold_reason is null")
                        .params(reason, Sql.at(now))
                        .update()
                == 1) {
            log.error("Refunds and payouts are held until an operator releases them: {}", reason);
        }
    }

    public void release(Instant now) {
        // Released before Kafka is asked, the hold would come back for the same restore.
        if (database.sql("update incarnation set hold_reason = null, held_at = null where vouched")
                        .update()
                == 0) {
            throw Refusal.conflict(
                    "not_checked_yet",
                    "A settle worker has yet to compare this database with Kafka. Try again once one runs");
        }
        wakeWaiting(now);
    }

    /**
     * Ends the wait after a restart, if there is one.
     *
     * @param latestOnKafka the highest canary number there; a database that has not sent it has gone back in time
     */
    public void vouch(LongSupplier latestOnKafka, Instant now) {
        Optional<OffsetDateTime> run = database.sql("select started_at from incarnation where not vouched")
                .query(OffsetDateTime.class)
                .optional();
        if (run.isEmpty()) {
            return;
        }
        long latest = latestOnKafka.getAsLong();
        database.run(() -> {
            if (database.sql("update incarnation set vouched = true where not vouched and started_at = ?")
                            .param(run.get())
                            .update()
                    == 1) {
                if (database.sql("update canary set number = :latest where number < :latest")
                                .param("latest", latest)
                                .update()
                        == 1) {
                    hold("Kafka remembers a later state of this database, as after a restore", now);
                    // So may Kafka Connect's offsets or the slot, and what the log holds before them would be skipped.
                    database.sql("update relay_slot set generation = 'void'").update();
                }
                wakeWaiting(now);
            }
        });
    }

    private void wakeWaiting(Instant now) {
        database.sql("""
                update jobs set due_at = ? where kind = 'transfer' and subject in (
                  select refund_no from refunds where status = 'pending' union all select payout_no from payouts where status = 'pending')""").param(Sql.at(now)).update();
    }
}
