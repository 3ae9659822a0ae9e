package io.paystream.core.access;

import io.paystream.core.common.Refusal;
import io.paystream.core.common.Secrets;
import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;

/** How operators sign in to the console: passwords' hashes, the links that set them, and identities at a provider. */
public final class Logins {
    public static final Duration LINK_LIFETIME = Duration.ofHours(24);

    /** A session lasts only while its generation is the operator's. */
    public record Login(
            String operatorId, int generation, @Nullable String passwordHash) {
        @Override
        public String toString() {
            return "Login[" + operatorId + "]";
        }
    }

    /** An operator is known to a provider by issuer and subject. Until those are filed, a verified e-mail will do. */
    public record Identity(
            @Nullable String email,
            @Nullable String issuer,
            @Nullable String subject) {
        public static final Identity NONE = new Identity(null, null, null);
    }

    private static final String ACTIVE =
            "select l.* from operator_logins l join operators o on o.id = l.operator_id where disabled_at is null and ";

    private final Database database;

    public Logins(Database database) {
        this.database = database;
    }

    public Optional<Login> of(String operatorId) {
        return find("operator_id = ?", operatorId);
    }

    public Optional<Login> named(String name) {
        return name.indexOf('\0') < 0 ? find("lower(name) = lower(?)", name) : Optional.empty();
    }

    /** Gives the path of a link that sets the password, once. It replaces any earlier link. */
    public String newLink(String operatorId, Instant now) {
        String token = Secrets.newKey("");
        database.sql("update operator_logins set link_hash = ?, link_expires_at = ? where operator_id = ?")
                .params(Secrets.sha256(token), Sql.at(now.plus(LINK_LIFETIME)), operatorId)
                .update();
        return "/console/welcome?token=" + token;
    }

    /** In a transaction, it locks the link for its one use. */
    public Optional<Login> ofLink(String token, Instant now) {
        return find("link_hash = ? and link_expires_at > ? for update of l", Secrets.sha256(token), Sql.at(now));
    }

    /** Also ends the operator's sessions and link. Null takes the password away. */
    public void setPassword(String operatorId, @Nullable String hash) {
        database.sql("update operator_logins set password_hash = ? where operator_id = ?")
                .param(hash)
                .param(operatorId)
                .update();
        endSessionsAndLink(operatorId);
    }

    public void endSessionsAndLink(String operatorId) {
        database.sql("update operator_logins set generation = generation + 1, link_hash = null where operator_id = ?")
                .param(operatorId)
                .update();
    }

    /** Also ends the operator's sessions. */
    public void file(String operatorId, Identity identity) {
        try {
            database.sql("""
                    update operator_logins set email = ?, oidc_issuer = ?, oidc_subject = ?, generation = generation + 1
                    where operator_id = ?""")
                    .param(identity.email())
                    .param(identity.issuer())
                    .param(identity.subject())
                    .param(operatorId)
                    .update();
        } catch (DuplicateKeyException _) {
            throw Refusal.conflict("name_taken", "Another operator has this e-mail or subject");
        }
    }

    /** A match by e-mail files the subject, so that whoever is later given the same address is not let in. */
    public Optional<Login> ofIdentity(String issuer, String subject, @Nullable String verifiedEmail) {
        return find("oidc_issuer = ? and oidc_subject = ?", issuer, subject)
                .or(() -> database.sql("""
                update operator_logins set oidc_issuer = ?, oidc_subject = ?
                where lower(email) = lower(?::text collate "C") and oidc_subject is null returning operator_id""")
                        .params(issuer, subject)
                        .param(verifiedEmail)
                        .query(String.class)
                        .optional()
                        .flatMap(this::of));
    }

    private Optional<Login> find(String condition, Object... values) {
        return database.sql(ACTIVE + condition)
                .params(values)
                .query((row, _) -> new Login(
                        row.getString("operator_id"), row.getInt("generation"), row.getString("password_hash")))
                .optional();
    }
}
