package io.paystream.channels.jd;

import io.paystream.channels.http.Deadline;
import io.paystream.channels.http.NoAnswerException;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.provider.AccountTest;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Tries an account by asking for an order that was never sent, which also shows JD's code for that. */
final class AccountTrial {
    private AccountTrial() {}

    static AccountTest run(Gateway gateway, Merchant merchant) {
        Map<String, String> question =
                Payments.question(UUID.randomUUID().toString().replace("-", ""));
        try {
            if (!(gateway.exchange(merchant, "query", question, Deadline.ofOneCall())
                    instanceof Gateway.Refusal refusal)) {
                return new AccountTest.Unknown("JD Pay claims to have an order that was never sent");
            }
            String answer = "Asked for an order that was never sent, JD Pay answered " + refusal.code() + " ("
                    + refusal.description() + ")";
            if (refusal.notFound()) {
                return new AccountTest.Works(answer + ". That does not show that " + Merchant.JD_PUBLIC_KEY + " or "
                        + Merchant.STATEMENT_KEY + " is right");
            }
            return new AccountTest.Rejected(
                    blamedBy(refusal.description()),
                    answer
                            + ". If that means only that there is no such order, add the code to PAYSTREAM_CHANNELS_JD_NOT_FOUND_CODES");
        } catch (UntrustedMessageException e) {
            return new AccountTest.Rejected(e.credential(), Gateway.untrusted(e));
        } catch (NoAnswerException e) {
            return new AccountTest.Unknown(e.reason());
        } catch (UnreadableMessageException e) {
            return new AccountTest.Unknown(Gateway.unreadable(e));
        }
    }

    /** By the words for decrypting, signing and merchant. */
    private static @Nullable String blamedBy(String description) {
        if (description.contains("解密")) {
            return Merchant.DES_KEY;
        }
        if (description.contains("签")) {
            return Merchant.PRIVATE_KEY;
        }
        return description.contains("商户") ? Merchant.NUMBER : null;
    }
}
