package io.paystream.api.channel;

import io.paystream.api.admin.Changes;
import io.paystream.api.http.Call;
import io.paystream.api.http.Fields;
import io.paystream.api.http.OpenTo;
import io.paystream.api.listing.Listings;
import io.paystream.core.access.Role;
import io.paystream.core.channel.Account;
import io.paystream.core.channel.Accounts;
import io.paystream.core.channel.ChannelCalls;
import io.paystream.core.channel.Providers;
import io.paystream.core.idempotency.Answer;
import io.paystream.core.merchant.Merchants;
import io.paystream.provider.AccountTest;
import io.paystream.provider.Mode;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** Credentials go in and never come out. */
@Controller
@RequestMapping("/api/v2/admin/channel-accounts")
class ChannelAccountController {
    private static final int MAX_CREDENTIAL_LENGTH = 65_536;

    private record TestResult(String result, @Nullable String credential, String detail) {}

    private final Accounts accounts;
    private final VisibleAccounts visible;
    private final Providers providers;
    private final ChannelCalls calls;
    private final Merchants merchants;
    private final Changes changes;
    private final Listings listings;

    ChannelAccountController(
            Accounts accounts,
            VisibleAccounts visible,
            Providers providers,
            ChannelCalls calls,
            Merchants merchants,
            Changes changes,
            Listings listings) {
        this.accounts = accounts;
        this.visible = visible;
        this.providers = providers;
        this.calls = calls;
        this.merchants = merchants;
        this.changes = changes;
        this.listings = listings;
    }

    /** Only an admin, since a merchant's own account takes its payments past the platform's balances and reserve. */
    @PostMapping
    Answer create(Call call) {
        Fields fields = call.fields(
                "method", "mode", "merchant_id", "name", "credentials", "routing", "reconciliation", "chain");
        String method = fields.text("method", 64);
        Mode mode = fields.choice("mode", Mode.class);
        Optional<String> merchantId = fields.optionalText("merchant_id", 64);
        String name = fields.optionalText("name", 200).orElse(method);
        Map<String, String> credentials = fields.textsByName("credentials", MAX_CREDENTIAL_LENGTH);
        merchantId.ifPresent(merchants::requireExisting);
        return changes.commit(call, () -> {
            Account account = accounts.add(method, mode, merchantId.orElse(null), name, credentials, call.now());
            accounts.change(account, name, AccountSettingsFields.apply(fields, account), call.now());
            return Answer.of(201, visible.view(call, account.id()));
        });
    }

    @PatchMapping("/{id}")
    Answer change(Call call, @PathVariable String id) {
        Fields fields = call.fields("name", "retired", "routing", "reconciliation", "chain");
        return changes.commit(call, () -> {
            Account account = accounts.lock(id);
            accounts.change(
                    account,
                    fields.optionalText("name", 200).orElse(account.name()),
                    AccountSettingsFields.apply(fields, account),
                    call.now());
            return get(call, id);
        });
    }

    @PutMapping("/{id}/credentials")
    @OpenTo(Role.MERCHANT)
    Answer replaceCredentials(Call call, @PathVariable String id) {
        Map<String, Object> view = visible.view(call, id);
        Map<String, String> credentials = call.fields("credentials").textsByName("credentials", MAX_CREDENTIAL_LENGTH);
        return changes.commit(call, () -> {
            accounts.replaceCredentials(id, credentials);
            return Answer.of(200, view);
        });
    }

    @PostMapping("/{id}/test")
    @OpenTo({Role.FINANCE, Role.MERCHANT})
    Answer test(Call call, @PathVariable String id) {
        call.fields();
        Account account = visible.get(call, id);
        AccountTest test = calls.call(
                account,
                "test",
                id,
                () -> providers.of(account).testAccount(account.access()),
                AccountTest.Unknown::new);
        TestResult result = switch (test) {
            case AccountTest.Works works -> new TestResult("works", null, works.detail());
            case AccountTest.Rejected rejected -> new TestResult("rejected", rejected.credential(), rejected.detail());
            case AccountTest.Unknown unknown -> new TestResult("unknown", null, unknown.cause());
        };
        return Answer.of(200, result);
    }

    @GetMapping("/{id}")
    @OpenTo(Role.MERCHANT)
    Answer get(Call call, @PathVariable String id) {
        return Answer.of(200, visible.view(call, id));
    }

    @GetMapping
    @OpenTo(Role.MERCHANT)
    Answer list(Call call) {
        return Answer.of(
                200, listings.asked(call, VisibleAccounts.ACCOUNTS, Map.of()).map(visible::withCallbackUrl));
    }
}
