package io.paystream.core.channel;

import io.paystream.core.common.Ids;
import io.paystream.core.common.Json;
import io.paystream.core.common.Refusal;
import io.paystream.core.db.Database;
import io.paystream.core.db.DirectoryCache;
import io.paystream.core.db.Names;
import io.paystream.core.db.Sql;
import io.paystream.core.job.Job;
import io.paystream.core.job.Jobs;
import io.paystream.core.secret.Vault;
import io.paystream.provider.ChannelAccount;
import io.paystream.provider.CredentialField;
import io.paystream.provider.InvalidAccountException;
import io.paystream.provider.Mode;
import io.paystream.provider.PaymentProvider;
import io.paystream.provider.statement.StatementProvider;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.core.type.TypeReference;

/** The stored channel accounts, with their credentials encrypted. */
public final class Accounts {
    private static final String PLATFORM = "";

    private final Database database;
    private final Vault vault;
    private final Providers providers;
    private final Jobs jobs;
    private final DirectoryCache<Account> byId;
    private final DirectoryCache<List<Account>> byOwner;

    public Accounts(Database database, Vault vault, Providers providers, Jobs jobs) {
        this.jobs = jobs;
        this.database = database;
        this.vault = vault;
        this.providers = providers;
        this.byId = new DirectoryCache<>(database);
        this.byOwner = new DirectoryCache<>(database);
    }

    /** It comes after its owner's other accounts for the method, so adding one moves no traffic by itself. */
    public Account add(
            String method,
            Mode mode,
            @Nullable String merchantId,
            String name,
            Map<String, String> credentials,
            Instant now) {
        PaymentProvider provider = providers.requested(method);
        if (!provider.capabilities().modes().contains(mode)) {
            throw Refusal.invalid("mode", "cannot be " + Names.of(mode) + " for " + method);
        }
        String id = Ids.next("acct_");
        int priority = database.sql("""
                        select coalesce(max((settings -> 'routing' ->> 'priority')::integer), 0) + 1 from channel_accounts
                        where method = ? and mode = ? and merchant_id is not distinct from ?""")
                .params(method, Names.of(mode))
                .param(merchantId)
                .query(Integer.class)
                .single();
        byte[] encrypted = checkAndEncrypt(provider, new ChannelAccount(id, mode, credentials));
        jobs.schedule(List.of(Job.reconcile(id, now)));
        return database.sql("""
                insert into channel_accounts (id, method, mode, merchant_id, name, credentials, created_at, settings)
                values (?, ?, ?, ?, ?, ?, ?, ?::json) returning *""")
                .param(id)
                .param(method)
                .param(Names.of(mode))
                .param(merchantId)
                .param(name)
                .param(encrypted)
                .param(Sql.at(now))
                .param(Json.write(AccountSettings.initial(
                        priority, providers.calendarOf(method).dayOf(now))))
                .query(this::read)
                .single();
    }

    public Account replaceCredentials(String id, Map<String, String> credentials) {
        Account account = lock(id);
        var replaced = new ChannelAccount(id, account.mode(), credentials);
        byte[] encrypted = checkAndEncrypt(providers.of(account), replaced);
        // Under another merchant number the channel would know none of its payments, and would send its payouts again.
        if (providers.of(account) instanceof StatementProvider provider
                && !provider.statementOwner(replaced).equals(provider.statementOwner(account.access()))
                && isInUse(id)) {
            throw new Refusal(
                    409,
                    "account_in_use",
                    "credentials",
                    "These are another contract's credentials, and this account has payments. Add an account, and retire this one");
        }
        return database.sql("update channel_accounts set credentials = ? where id = ? returning *")
                .params(encrypted, id)
                .query(this::read)
                .single();
    }

    /** The caller has locked it. */
    public void change(Account account, String name, AccountSettings settings, Instant now) {
        database.sql("update channel_accounts set name = ?, settings = ?::json where id = ?")
                .params(name, Json.write(settings), account.id())
                .update();
        jobs.schedule(List.of(Job.reconcile(account.id(), now)));
    }

    public Account lock(String id) {
        return select(id, " for no key update").orElseThrow(() -> Refusal.notFound("channel account"));
    }

    /** As it is stored just now. */
    public Account fresh(String id) {
        return select(id, "").orElseThrow(() -> Refusal.notFound("channel account"));
    }

    /** Opens its circuit breaker. Gives whether that was closed. */
    boolean avoid(String id, Instant now, Instant until) {
        boolean wasClosed = !get(id).avoidedUntil().isAfter(now);
        database.sql("update channel_accounts set avoided_until = ? where id = ?")
                .params(Sql.at(until), id)
                .update();
        forgetCached();
        return wasClosed;
    }

    /** Call after committing a change, so that this instance sees it at once. */
    public void forgetCached() {
        byId.forget();
        byOwner.forget();
    }

    public Optional<Account> find(String id) {
        return byId.get(id, _ -> select(id, ""));
    }

    /** The account that a stored row names. */
    public Account get(String id) {
        return find(id).orElseThrow(() -> new IllegalStateException("No channel account " + id));
    }

    /** The platform's accounts, oldest first. */
    public List<Account> ofPlatform() {
        return ownedBy(
                PLATFORM, () -> database.sql("select * from channel_accounts where merchant_id is null order by id"));
    }

    /** A merchant's own accounts, oldest first. */
    public List<Account> ofMerchant(String merchantId) {
        return ownedBy(
                merchantId,
                () -> database.sql("select * from channel_accounts where merchant_id = ? order by id")
                        .param(merchantId));
    }

    private boolean isInUse(String id) {
        return database.sql("""
                        select exists (select from receipts where account_id = :id) or exists (select from payouts where account_id = :id)
                          or exists (select from jobs where lane = :id)""").param("id", id).query(Boolean.class).single();
    }

    private Optional<Account> select(String id, String lock) {
        return database.sql("select * from channel_accounts where id = ?" + lock)
                .param(id)
                .query(this::read)
                .optional();
    }

    private List<Account> ownedBy(String owner, Supplier<JdbcClient.StatementSpec> select) {
        return byOwner.get(
                        owner, _ -> Optional.of(select.get().query(this::read).list()))
                .orElseThrow();
    }

    private byte[] checkAndEncrypt(PaymentProvider provider, ChannelAccount access) {
        List<String> known =
                provider.credentialFields().stream().map(CredentialField::name).toList();
        for (String given : access.credentials().keySet()) {
            if (!known.contains(given)) {
                throw new Refusal(
                        400,
                        "unknown_field",
                        "credentials." + given,
                        "credentials." + given + " is not known here. This takes: "
                                + (known.isEmpty() ? "none" : String.join(", ", known)));
            }
        }
        try {
            provider.checkAccount(access);
        } catch (InvalidAccountException e) {
            if (e.credential().equals("mode")) {
                throw new Refusal(400, "invalid_field", "mode", String.valueOf(e.getMessage()));
            }
            throw new Refusal(400, "invalid_field", "credentials." + e.credential(), "credentials." + e.getMessage());
        }
        return vault.encrypt(access.id(), Json.write(access.credentials()));
    }

    private Account read(ResultSet row, int index) throws SQLException {
        String id = row.getString("id");
        Map<String, String> credentials =
                Json.MAPPER.readValue(vault.decrypt(id, row.getBytes("credentials")), new TypeReference<>() {});
        return new Account(
                new ChannelAccount(id, Names.parse(Mode.class, row.getString("mode")), credentials),
                row.getString("method"),
                row.getString("merchant_id"),
                row.getString("name"),
                Sql.json(row, "settings", AccountSettings.class),
                Sql.instant(row, "avoided_until"),
                Sql.instant(row, "created_at"));
    }
}
