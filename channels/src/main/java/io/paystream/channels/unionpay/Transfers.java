package io.paystream.channels.unionpay;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.channels.http.Deadline;
import io.paystream.channels.http.NoAnswerException;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.money.Money;
import io.paystream.provider.PayoutRequest;
import io.paystream.provider.Recipient;
import io.paystream.provider.RefundRequest;
import io.paystream.provider.TransferOutcome;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.crypto.Cipher;

/** Refunds and payouts. UnionPay's reply to either only accepts it, so a query follows every send. */
final class Transfers {
    private static final Duration REFUND_WINDOW = Duration.ofDays(330);

    /** Closed, busy, too frequent, out of hours and a general error: the same request may work later. */
    private static final Set<String> PASSING_REFUSALS = Set.of("02", "06", "37", "39", "99");

    private static final Pattern CARD_NUMBER = Pattern.compile("\\d{12,19}");
    /** The name goes between braces, among fields that have no escapes. */
    private static final Pattern HOLDER_NAME = Pattern.compile("[^&={}\\[\\]\\p{Cc}]+");

    private final Gateway gateway;

    Transfers(Gateway gateway) {
        this.gateway = gateway;
    }

    TransferOutcome refund(Merchant merchant, RefundRequest request) {
        if (request.createdAt().isAfter(request.paidAt().plus(REFUND_WINDOW))) {
            return new TransferOutcome.NotRefundable("refund_window_passed");
        }
        return unsendable(request.amount()).orElseGet(() -> {
            Map<String, String> fields = Transaction.REFUND.request(
                    request.refundNo(), request.createdAt(), request.amount(), request.callbackUrl());
            fields.put("origQryId", request.receiptId());
            return send(merchant, Transaction.REFUND, request.refundNo(), request.createdAt(), fields);
        });
    }

    TransferOutcome payOut(Merchant merchant, PayoutRequest request) {
        Recipient recipient = request.recipient();
        String card = recipient.accountNumber().replace(" ", "");
        if (!CARD_NUMBER.matcher(card).matches()
                || !HOLDER_NAME.matcher(recipient.accountName()).matches()) {
            return new TransferOutcome.Failed(
                    "invalid_recipient", "UnionPay pays to a card number, and a name without & = { } [ ]");
        }
        Optional<X509Certificate> encryption = merchant.encryptionCertificate();
        if (encryption.isEmpty()) {
            // Not a failure: the certificate may have been there for an earlier send.
            return new TransferOutcome.Unknown("The account has no " + Merchant.ENCRYPTION_CERTIFICATE);
        }
        return unsendable(request.amount()).orElseGet(() -> {
            Map<String, String> fields = Transaction.PAYOUT.request(
                    request.payoutNo(), request.createdAt(), request.amount(), request.callbackUrl());
            fields.put("accType", "01");
            fields.put("accNo", encrypt(card, encryption.get()));
            fields.put("encryptCertId", encryption.get().getSerialNumber().toString());
            fields.put(
                    "customerInfo",
                    Base64.getEncoder()
                            .encodeToString(("{customerNm=" + recipient.accountName() + "}").getBytes(UTF_8)));
            return send(merchant, Transaction.PAYOUT, request.payoutNo(), request.createdAt(), fields);
        });
    }

    TransferOutcome find(Merchant merchant, Transaction kind, String number, Instant createdAt, Deadline deadline) {
        try {
            Optional<Message> found = gateway.find(merchant, kind, number, createdAt, deadline);
            return found.isEmpty() ? new TransferOutcome.NotFound() : standing(kind, number, found.get());
        } catch (NoAnswerException e) {
            return new TransferOutcome.Unknown(e.reason());
        } catch (UnreadableMessageException e) {
            return new TransferOutcome.Unknown(Gateway.unreadable(e));
        }
    }

    private TransferOutcome send(
            Merchant merchant, Transaction kind, String number, Instant createdAt, Map<String, String> fields) {
        Deadline deadline = Deadline.ofOneCall();
        try {
            Message reply = gateway.call(merchant, Gateway.TRANSACT, fields, deadline);
            String code = reply.code("respCode");
            // Even a refusal proves nothing alone, since an earlier send may be its cause.
            TransferOutcome found = find(merchant, kind, number, createdAt, deadline);
            boolean absent = found instanceof TransferOutcome.NotFound;
            if (Transaction.isSuccess(code) && (absent || found instanceof TransferOutcome.Unknown)) {
                return pending(number, reply);
            }
            if (!absent) {
                return found;
            }
            return kind.isUndecided(code) || PASSING_REFUSALS.contains(code)
                    ? new TransferOutcome.Unknown("UnionPay answered with code " + code)
                    : new TransferOutcome.Failed("unionpay_" + code, reply.words("respMsg"));
        } catch (NoAnswerException e) {
            return new TransferOutcome.Unknown(e.reason());
        } catch (UnreadableMessageException e) {
            return new TransferOutcome.Unknown(Gateway.unreadable(e));
        }
    }

    private static TransferOutcome standing(Transaction kind, String number, Message found)
            throws UnreadableMessageException {
        String code = found.code("origRespCode");
        if (Transaction.isSuccess(code)) {
            return new TransferOutcome.Succeeded(found.id("queryId"), found.amount());
        }
        return kind.isUndecided(code)
                ? pending(number, found)
                : new TransferOutcome.Failed("unionpay_" + code, found.words("origRespMsg"));
    }

    private static TransferOutcome pending(String number, Message message) throws UnreadableMessageException {
        return new TransferOutcome.Pending(message.get("queryId").isEmpty() ? number : message.id("queryId"));
    }

    private static Optional<TransferOutcome> unsendable(Money amount) {
        if (!Transaction.takes(amount.currency())) {
            return Optional.of(new TransferOutcome.Failed("unsupported_currency", "UnionPay moves only CNY"));
        }
        return amount.minorUnits() > Transaction.MAX_FEN
                ? Optional.of(new TransferOutcome.Failed("unsupported_amount", "UnionPay moves up to 12 digits"))
                : Optional.empty();
    }

    private static String encrypt(String card, X509Certificate certificate) {
        try {
            Cipher cipher = Cipher.getInstance("RSA/ECB/PKCS1Padding");
            cipher.init(Cipher.ENCRYPT_MODE, certificate.getPublicKey());
            return Base64.getEncoder().encodeToString(cipher.doFinal(card.getBytes(US_ASCII)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("The account's encryption certificate cannot encrypt", e);
        }
    }
}
