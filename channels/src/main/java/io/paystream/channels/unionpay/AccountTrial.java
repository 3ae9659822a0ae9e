package io.paystream.channels.unionpay;

import io.paystream.channels.http.Deadline;
import io.paystream.channels.http.NoAnswerException;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.provider.AccountTest;
import io.paystream.provider.InvalidAccountException;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;

/** Tries an account by asking for an order that was never sent. */
final class AccountTrial {
    private AccountTrial() {}

    static AccountTest run(Gateway gateway, Merchant merchant, Instant now) {
        Map<String, String> query =
                Transaction.PURCHASE.query(UUID.randomUUID().toString().replace("-", ""), now);
        try {
            merchant.checkDates(now);
            Message reply = gateway.unverified(merchant, Gateway.QUERY, query, Deadline.ofOneCall());
            String code = reply.code("respCode");
            if (code.equals(Transaction.NOT_FOUND)) {
                merchant.verify(reply, now);
                return new AccountTest.Works("UnionPay accepted a signed query, and its reply verified. That does not"
                        + " show that payments, the choice of bank, payouts or statements are enabled");
            }
            // A refusal may be unsigned. It is only passed on, as advice.
            String answer = "UnionPay answered " + code + " (" + reply.words("respMsg") + ")";
            return switch (code) {
                case "11" ->
                    new AccountTest.Rejected(
                            Merchant.PRIVATE_KEY,
                            answer + ". Upload and enable this certificate in its merchant portal");
                case "31", "32" -> new AccountTest.Rejected(Merchant.MER_ID, answer);
                default -> new AccountTest.Unknown(answer);
            };
        } catch (InvalidAccountException e) {
            return new AccountTest.Rejected(e.credential(), String.valueOf(e.getMessage()));
        } catch (UntrustedMessageException e) {
            return new AccountTest.Rejected(
                    e.anchorsInDoubt() ? Authorities.ROOT : null, "UnionPay's reply was not believed: " + e.reason());
        } catch (NoAnswerException e) {
            return new AccountTest.Unknown(e.reason());
        } catch (UnreadableMessageException e) {
            return new AccountTest.Unknown(Gateway.unreadable(e));
        }
    }
}
