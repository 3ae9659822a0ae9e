package io.paystream.api.channel;

import io.paystream.api.http.Responses;
import io.paystream.core.channel.Account;
import io.paystream.core.channel.Accounts;
import io.paystream.core.common.Refusal;
import io.paystream.provider.Acknowledgement;
import io.paystream.provider.CallbackOutcome;
import io.paystream.provider.ChannelAccount;
import io.paystream.provider.PaymentProvider;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Requests that prove themselves by a channel's signature: finds the account that signed, and answers in its form. */
@Component
final class ChannelRequests {
    record Verified(Account account, CallbackOutcome outcome) {}

    private final Accounts accounts;

    ChannelRequests(Accounts accounts) {
        this.accounts = accounts;
    }

    /** Without an id only the platform's accounts are tried: a merchant's own must be named. */
    Verified verify(String method, @Nullable String accountId, Function<ChannelAccount, CallbackOutcome> verifier) {
        List<Account> candidates = accountId == null
                ? accounts.ofPlatform()
                : accounts.find(accountId).stream().toList();
        String reason = null;
        boolean undecided = false;
        for (Account account : candidates) {
            if (account.method().equals(method)) {
                CallbackOutcome outcome = verifier.apply(account.access());
                switch (outcome) {
                    case CallbackOutcome.BadSignature bad -> reason = bad.reason();
                    case CallbackOutcome.Unverifiable _ -> undecided = true;
                    case CallbackOutcome.Reported _,
                            CallbackOutcome.TransferNotice _,
                            CallbackOutcome.Disputed _,
                            CallbackOutcome.MethodWithdrawn _,
                            CallbackOutcome.Ignored _,
                            CallbackOutcome.Malformed _ -> {
                        return new Verified(account, outcome);
                    }
                }
            }
        }
        if (undecided) {
            throw new Refusal(
                    503, "unavailable", null, "The channel's key could not be fetched. Send the callback again");
        }
        throw reason == null
                ? Refusal.notFound("channel account")
                : new Refusal(401, "bad_signature", null, "The signature does not verify: " + reason);
    }

    static void acknowledge(PaymentProvider provider, Verified verified, HttpServletResponse response)
            throws IOException {
        if (verified.outcome() instanceof CallbackOutcome.Malformed malformed) {
            throw new Refusal(400, "malformed_callback", null, malformed.reason());
        }
        Acknowledgement acknowledgement = provider.acknowledgement();
        Responses.write(response, acknowledgement.status(), acknowledgement.contentType(), acknowledgement.body());
    }
}
