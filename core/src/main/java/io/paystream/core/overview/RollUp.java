package io.paystream.core.overview;

import io.paystream.core.common.Slices;
import io.paystream.core.db.Database;
import io.paystream.core.ledger.Months;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Adds each order that ends to its day's figures, once, and files its channels' references for searching. */
public final class RollUp {
    private static final int ROWS_A_STEP = 750;
    private static final Duration IDLE = Duration.ofSeconds(2);

    // An order can end again, after a retry or a late payment. Each attempt counts with the first end that follows it.
    private static final String STEP = """
            with batch as materialized (
              select tx_id, position, topic, key, sequence, created_at from outbox
              where (tx_id, position) > (:tx, :position) and tx_id < (select outbox_horizon())
              order by tx_id, position limit :limit),
            ended as materialized (
              select o.mode, o.merchant_id, o.currency, o.amount_minor, o.fee_minor, a.order_no, a.account_id, a.provider_ref,
                e.topic = 'payment.succeeded' and a.status = 'succeeded' and (a.ordinal = 1 or not exists (
                  select from attempts where order_no = e.key and ordinal < a.ordinal and status = 'succeeded' offset 0)) as paid,
                (case when e.topic = 'payment.succeeded' then o.paid_at else e.created_at end at time zone :zone)::date as day,
                a.created_at <= e.created_at and (e.sequence <= 2 or not exists (
                  select from outbox earlier
                  where earlier.key = e.key and earlier.sequence < e.sequence
                    and earlier.topic in ('order.expired', 'order.canceled') and earlier.created_at > a.created_at
                  offset 0)) as tried
              from batch e,
                lateral (select * from orders where order_no = e.key offset 0) o,
                lateral (select * from attempts where order_no = e.key offset 0) a
              where e.sequence is not null and e.topic in ('payment.succeeded', 'order.expired', 'order.canceled')),
            counted as (
              insert into daily_figures as f
              select mode, day, merchant_id, account_id, currency, count(*) filter (where tried), count(*) filter (where paid),
                coalesce(sum(amount_minor) filter (where paid), 0), coalesce(sum(fee_minor) filter (where paid), 0)
              from ended group by 1, 2, 3, 4, 5
              on conflict (mode, day, merchant_id, account_id, currency) do update set
                attempts = f.attempts + excluded.attempts, payments = f.payments + excluded.payments,
                amount_minor = f.amount_minor + excluded.amount_minor, fee_minor = f.fee_minor + excluded.fee_minor),
            filed as (
              insert into attempt_refs select hashtextextended(provider_ref, 0), order_no from ended
              where strpos(provider_ref, order_no) = 0 on conflict do nothing),
            moved as (
              update roll_up set (tx_id, position) = (select tx_id, position from batch order by 1 desc, 2 desc limit 1)
              where exists (select from batch))
            select count(*) from batch""";

    private final Database database;
    private final ZoneId zone;

    public RollUp(Database database, Months months) {
        this.database = database;
        this.zone = months.zone();
    }

    /** Gives when to go on. */
    public Instant advance(Instant now) throws InterruptedException {
        return Slices.take(this::step) ? now : now.plus(IDLE);
    }

    private boolean step() {
        long rows = database.transact(() -> database.sql(STEP)
                .params(database.sql("select tx_id as tx, position from roll_up for update")
                        .query()
                        .singleRow())
                .param("limit", ROWS_A_STEP)
                .param("zone", zoneForPostgres())
                .query(Long.class)
                .single());
        return rows == ROWS_A_STEP;
    }

    // Postgres reads a bare offset the POSIX way, with the sign reversed.
    private String zoneForPostgres() {
        return zone.normalized() instanceof ZoneOffset offset
                ? "UTC"
                        + ZoneOffset.ofTotalSeconds(-offset.getTotalSeconds())
                                .getId()
                                .replace("Z", "")
                : zone.getId();
    }
}
