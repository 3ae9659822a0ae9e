package io.paystream.core.access;

import io.paystream.core.common.Ids;
import io.paystream.core.common.Refusal;
import io.paystream.core.common.Secrets;
import io.paystream.core.db.Database;
import io.paystream.core.db.DirectoryCache;
import io.paystream.core.db.Names;
import io.paystream.core.db.Sql;
import io.paystream.core.merchant.App;
import io.paystream.core.merchant.Apps;
import io.paystream.core.merchant.Merchants;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** API keys. Only their hashes are stored, so a key is shown once, when it is issued. */
public final class Keys {
    private static final String OPERATOR_PREFIX = "ps_admin_";
    private static final int HINT_LENGTH = 4;

    public record Issued(String id, String key) {
        @Override
        public String toString() {
            return "Issued[" + id + "]";
        }
    }

    private record Row(String ownerId, @Nullable Instant expiresAt) {}

    private record Known(Caller owner, @Nullable Instant expiresAt) {}

    private final Database database;
    private final Merchants merchants;
    private final Apps apps;
    private final Operators operators;
    private final Clock clock;
    private final DirectoryCache<Known> known;

    public Keys(Database database, Merchants merchants, Apps apps, Operators operators, Clock clock) {
        this.database = database;
        this.merchants = merchants;
        this.apps = apps;
        this.operators = operators;
        this.clock = clock;
        this.known = new DirectoryCache<>(database);
    }

    public Issued issue(App app, Instant now) {
        return issue(app.id(), "ps_" + Names.of(app.mode()) + "_", now);
    }

    public Issued issue(Caller.Operator operator, Instant now) {
        return issue(operator.id(), OPERATOR_PREFIX, now);
    }

    /** Ends all of an owner's keys at this time at the latest. Call it before issuing their successor. */
    public void expireAll(String ownerId, Instant at) {
        database.sql("update api_keys set expires_at = least(expires_at, ?) where owner_id = ?")
                .params(Sql.at(at), ownerId)
                .update();
    }

    public void revoke(String ownerId, String keyId, Instant now) {
        int found = database.sql("update api_keys set expires_at = least(expires_at, ?) where owner_id = ? and id = ?")
                .params(Sql.at(now), ownerId, keyId)
                .update();
        if (found == 0) {
            throw Refusal.notFound("key");
        }
    }

    public Optional<Caller> ownerOf(String key) {
        return known.get(key, this::lookUp)
                .filter(found -> found.expiresAt() == null || found.expiresAt().isAfter(clock.instant()))
                .map(Known::owner);
    }

    /** Call after committing a change to a key or its owner, so that this instance sees it at once. */
    public void forgetOwners() {
        known.forget();
    }

    private Issued issue(String ownerId, String prefix, Instant now) {
        var issued = new Issued(Ids.next("key_"), Secrets.newKey(prefix));
        String hint = issued.key().substring(issued.key().length() - HINT_LENGTH);
        database.sql("insert into api_keys (id, key_hash, owner_id, ends_with, created_at) values (?, ?, ?, ?, ?)")
                .params(issued.id(), Secrets.sha256(issued.key()), ownerId, hint, Sql.at(now))
                .update();
        return issued;
    }

    private Optional<Known> lookUp(String key) {
        return database.sql("select owner_id, expires_at from api_keys where key_hash = ?")
                .param(Secrets.sha256(key))
                .query((row, _) -> new Row(row.getString("owner_id"), Sql.instantOrNull(row, "expires_at")))
                .optional()
                .flatMap(row -> owner(key, row.ownerId()).map(owner -> new Known(owner, row.expiresAt())));
    }

    private Optional<? extends Caller> owner(String key, String ownerId) {
        if (key.startsWith(OPERATOR_PREFIX)) {
            return operators.active(ownerId);
        }
        App app = apps.get(ownerId);
        return Optional.of(new Caller.OfApp(app, merchants.get(app.merchantId())));
    }
}
