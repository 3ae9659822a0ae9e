package io.paystream.core.idempotency;

import io.paystream.core.db.Columns;
import io.paystream.core.db.Database;
import io.paystream.core.secret.Vault;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

/** The answer given under each key. */
final class StoredAnswers {
    record Stored(IdempotencyKey key, Answer answer) {}

    private final Database database;
    private final Vault vault;
    private final Clock clock;

    StoredAnswers(Database database, Vault vault, Clock clock) {
        this.database = database;
        this.vault = vault;
        this.clock = clock;
    }

    /** What is stored under these keys, by scoped key. */
    Map<String, Stored> find(Collection<IdempotencyKey> keys) {
        Map<String, Stored> found = new HashMap<>();
        if (keys.isEmpty()) {
            return found;
        }
        database.sql("""
                select k.* from ({rows}) wanted (caller, key)
                join idempotency_keys k on k.caller = wanted.caller and k.key = wanted.key""", Columns.of(keys).text(IdempotencyKey::callerId).text(IdempotencyKey::key))
                .query(row -> {
                    String fingerprint = HexFormat.of().formatHex(row.getBytes("fingerprint"));
                    var key = new IdempotencyKey(row.getString("caller"), row.getString("key"), fingerprint);
                    String json = vault.decrypt(key.scoped(), row.getBytes("body"));
                    var answer = new Answer(row.getInt("status"), json, row.getBoolean("provisional"));
                    found.put(key.scoped(), new Stored(key, answer));
                });
        return found;
    }

    /** Fails on the primary key if a twin got there first, which rolls back the work that it guards. */
    void insert(Collection<Stored> answers) {
        Instant now = clock.instant();
        database.write(
                """
                insert into idempotency_keys (caller, key, status, body, provisional, fingerprint, created_at)
                {rows}""",
                columns(answers)
                        .bytes(stored -> HexFormat.of().parseHex(stored.key().fingerprint()))
                        .time(_ -> now));
    }

    void replaceProvisional(Collection<Stored> answers) {
        database.write("""
                update idempotency_keys k set status = next.status, body = next.body, provisional = next.provisional
                from ({rows})
                  next (caller, key, status, body, provisional)
                where k.caller = next.caller and k.key = next.key and k.provisional""", columns(answers));
    }

    private Columns<Stored> columns(Collection<Stored> answers) {
        return Columns.of(answers)
                .text(stored -> stored.key().callerId())
                .text(stored -> stored.key().key())
                .integer(stored -> stored.answer().status())
                .bytes(stored ->
                        vault.encrypt(stored.key().scoped(), stored.answer().json()))
                .bool(stored -> stored.answer().provisional());
    }
}
