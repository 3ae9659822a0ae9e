package io.paystream.core.outbox;

import io.paystream.core.common.Stamp;
import io.paystream.core.db.Columns;
import io.paystream.core.db.Database;
import java.util.Collection;
import java.util.List;

/** The only way onto Kafka. */
public final class Outbox {
    private final Database database;

    public Outbox(Database database) {
        this.database = database;
    }

    public void append(Collection<OutboxRecord> records) {
        Database.requireTransaction();
        database.write(
                """
                insert into outbox (tx_id, id, topic, key, sequence, audience, traceparent, created_at, payload)
                select (select outbox_tx()), * from ({rows}) given""",
                Columns.of(records)
                        .text(OutboxRecord::id)
                        .text(OutboxRecord::topic)
                        .text(OutboxRecord::key)
                        .integer(OutboxRecord::sequence)
                        .text(OutboxRecord::audience)
                        .text(record -> record.stamp().traceparent())
                        .time(record -> record.stamp().at())
                        .text(OutboxRecord::payload));
    }

    /** Adds the next event about something that keeps no sequence of its own. The caller has locked that thing. */
    public void announce(EventType type, Owner owner, String key, Object data, Stamp stamp) {
        int sequence = database.sql(
                        "insert into event_sequences as s values (?, 1) on conflict (key) do update set sequence = s.sequence + 1 returning sequence")
                .param(key)
                .query(Integer.class)
                .single();
        append(List.of(OutboxRecord.event(type, owner, key, sequence, data, stamp)));
    }
}
