package io.paystream.core.secret;

import io.paystream.core.db.Database;
import java.nio.ByteBuffer;
import java.util.List;

/** Encrypts every stored secret with the first master key, so that the others can be dropped. Services may be running. */
public final class KeyRotation {
    private static final int PAGE = 1000;

    /** A column of ciphertexts, and the SQL for the owner that each is bound to. Every such column is listed here. */
    private record Column(String table, String name, String owner) {}

    private record Secret(String place, String owner, ByteBuffer ciphertext) {}

    private static final List<Column> COLUMNS = List.of(
            new Column("channel_accounts", "credentials", "id"),
            new Column("webhook_endpoints", "secret", "id"),
            new Column("webhook_endpoints", "previous_secret", "id"),
            new Column("idempotency_keys", "body", "caller || ' ' || key"),
            // Last, so that a service given only the new key refuses to start until all the rest is done.
            new Column("master_key_check", "ciphertext", "'master_key_check'"));

    private final Database database;
    private final Vault vault;

    public KeyRotation(Database database, Vault vault) {
        this.database = database;
        this.vault = vault;
    }

    /** Gives how many secrets it encrypted anew. */
    public long reencryptAll() {
        return COLUMNS.stream().mapToLong(this::reencrypt).sum();
    }

    private long reencrypt(Column column) {
        String select = "select ctid::text, " + column.owner() + ", " + column.name() + " from " + column.table()
                + " where ctid > ?::tid and position(? in " + column.name() + ") <> 1 limit " + PAGE;
        // Guarded by the old value, so a secret that was replaced meanwhile stays replaced.
        String update = "update " + column.table() + " set " + column.name() + " = ? where ctid = ?::tid and "
                + column.name() + " = ?";
        long done = 0;
        String after = "(0,0)";
        while (true) {
            List<Secret> page = database.sql(select)
                    .params(after, vault.prefixOfNewCiphertexts())
                    .query((row, _) -> new Secret(row.getString(1), row.getString(2), ByteBuffer.wrap(row.getBytes(3))))
                    .list();
            if (page.isEmpty() && after.equals("(0,0)")) {
                return done;
            }
            done += database.transact(() -> page.stream()
                    .mapToInt(secret -> database.sql(update)
                            .params(
                                    vault.encrypt(
                                            secret.owner(),
                                            vault.decrypt(
                                                    secret.owner(),
                                                    secret.ciphertext().array())),
                                    secret.place(),
                                    secret.ciphertext().array())
                            .update())
                    .sum());
            // Rows move, so it ends only when a whole pass from the start finds none.
            after = page.size() < PAGE ? "(0,0)" : page.get(PAGE - 1).place();
        }
    }
}
