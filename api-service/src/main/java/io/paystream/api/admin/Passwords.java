package io.paystream.api.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.core.access.AuditLog;
import io.paystream.core.access.Caller;
import io.paystream.core.access.Logins;
import io.paystream.core.access.Operators;
import io.paystream.core.access.PasswordTries;
import io.paystream.core.common.Refusal;
import io.paystream.core.common.Secrets;
import io.paystream.core.db.Database;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.springframework.security.crypto.factory.PasswordEncoderFactories;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;

/** Checks and sets operators' passwords. A name that nobody has takes as long, and is throttled alike. */
@Component
public final class Passwords {
    private static final int MIN_CHARACTERS = 12;
    private static final int MAX_BYTES = 72; // Bcrypt reads no further.

    private final PasswordEncoder encoder = PasswordEncoderFactories.createDelegatingPasswordEncoder();
    private final String decoy = encoder.encode(Secrets.newKey(""));
    private final Logins logins;
    private final Operators operators;
    private final PasswordTries tries;
    private final AuditLog audit;
    private final Database database;

    Passwords(Logins logins, Operators operators, PasswordTries tries, AuditLog audit, Database database) {
        this.logins = logins;
        this.operators = operators;
        this.tries = tries;
        this.audit = audit;
        this.database = database;
    }

    /** Empty if the name or the password is wrong. Too many tries are refused. */
    public Optional<Logins.Login> check(String name, String password, String address, Instant now) {
        String addressKey = "address " + address;
        require(tries.take(addressKey, PasswordTries.PER_ADDRESS, now));
        Optional<Logins.Login> login = check(name, password, now);
        login.ifPresent(_ -> tries.giveBack(addressKey));
        return login;
    }

    Optional<Logins.Login> check(String name, String password, Instant now) {
        require(tries.take(nameKey(name), PasswordTries.PER_NAME, now));
        Optional<Logins.Login> login = logins.named(name);
        String hash = login.map(Logins.Login::passwordHash).orElse(decoy);
        if (password.getBytes(UTF_8).length > MAX_BYTES || !encoder.matches(password, hash)) {
            return Optional.empty();
        }
        tries.forget(nameKey(name));
        return login;
    }

    public Optional<Caller.Operator> ownerOfLink(String token, Instant now) {
        return logins.ofLink(token, now).flatMap(login -> operators.active(login.operatorId()));
    }

    /** Spends the link. Empty if it is unknown, used or too old. */
    public Optional<Caller.Operator> setByLink(String token, String password, Instant now) {
        String hash = hash("password", password);
        return database.transact(() -> {
            Optional<Caller.Operator> owner = ownerOfLink(token, now);
            owner.ifPresent(operator -> {
                logins.setPassword(operator.id(), hash);
                tries.forget(nameKey(operator.name()));
                audit.record(operator, "POST /console/welcome", operator.id(), "{}", now);
            });
            return owner;
        });
    }

    String hash(String field, String password) {
        if (password.codePointCount(0, password.length()) < MIN_CHARACTERS
                || password.getBytes(UTF_8).length > MAX_BYTES) {
            throw Refusal.invalid(
                    field, "must have at least " + MIN_CHARACTERS + " characters, and at most " + MAX_BYTES + " bytes");
        }
        return Objects.requireNonNull(encoder.encode(password));
    }

    // Folded further than Postgres folds names, so that no other spelling of a name has tries of its own.
    private static String nameKey(String name) {
        return "name " + name.replace('\u0130', 'i').toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }

    private static void require(boolean allowed) {
        if (!allowed) {
            throw new Refusal(
                    429,
                    "rate_limited",
                    null,
                    "Too many wrong passwords. Wait " + PasswordTries.WINDOW.toMinutes() + " minutes");
        }
    }
}
