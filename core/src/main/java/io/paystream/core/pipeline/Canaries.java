package io.paystream.core.pipeline;

import io.paystream.core.common.Ids;
import io.paystream.core.common.Stamp;
import io.paystream.core.db.Database;
import io.paystream.core.outbox.Outbox;
import io.paystream.core.outbox.OutboxRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Sends the {@link Canary} on its way, and notes its arrival. */
public final class Canaries {
    public static final Duration EVERY = Duration.ofSeconds(2);

    private final Database database;
    private final Outbox outbox;

    public Canaries(Database database, Outbox outbox) {
        this.database = database;
        this.outbox = outbox;
    }

    /** Sends one, unless another worker just has. None leaves a database that is yet to be compared with Kafka. */
    public void send(Instant now) {
        database.run(() -> database.sql("""
                        update canary set number = number + 1, sent_at = now(),
                          synchronous = current_setting('synchronous_standby_names') <> ''
                        where now() not between sent_at and sent_at + ? * interval '0.9 millisecond' and (select vouched from incarnation)
                        returning number, outbox_horizon(), (extract(epoch from sent_at) * 1000)::bigint""")
                .param(EVERY.toMillis())
                .query((row, _) -> new Canary(row.getLong(1), row.getLong(2), row.getLong(3)))
                .optional()
                .ifPresent(canary -> append(Canary.TO_SETTLE, canary, now)));
    }

    public void passOn(Canary canary, Instant now) {
        database.run(() -> append(Canary.TO_NOTIFY, canary, now));
    }

    /** Only one that this database has sent counts, and only if no later one has come. */
    public void arrived(Canary canary) {
        database.sql("""
                        update canary set arrived_at = now(), horizon = :horizon,
                          took_ms = least(greatest(extract(epoch from now()) * 1000 - :sent, 0), 2000000000)
                        where :number <= number and :horizon between horizon and outbox_horizon()""")
                .param("horizon", canary.horizon())
                .param("sent", canary.sentAtMillis())
                .param("number", canary.number())
                .update();
    }

    /** Every transaction below this was published before the latest canary that has arrived. */
    public long horizon() {
        return database.sql("select horizon from canary").query(Long.class).single();
    }

    private void append(String topic, Canary canary, Instant now) {
        outbox.append(List.of(OutboxRecord.internal(Ids.next("msg_"), topic, "canary", canary, Stamp.newTrace(now))));
    }
}
