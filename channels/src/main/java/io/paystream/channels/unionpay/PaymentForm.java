package io.paystream.channels.unionpay;

import io.paystream.channels.time.BeijingTime;
import io.paystream.money.Money;
import io.paystream.provider.CreateOutcome;
import io.paystream.provider.CreateRequest;
import io.paystream.provider.InvalidAccountException;
import io.paystream.provider.Payload;
import io.paystream.provider.Scene;
import io.paystream.provider.Session;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** The form that a payer's browser posts. UnionPay hears of the attempt only then. */
final class PaymentForm {
    static final String PATH = "/gateway/api/frontTransReq.do";

    /** The form carries the time at which it was made, and UnionPay wants that to be recent. */
    private static final Duration LONGEST_LIFE = Duration.ofHours(24);

    private static final int MAX_URL_CHARACTERS = 256;
    static final Pattern BANK_CODE = Pattern.compile("[A-Za-z0-9]{1,20}");

    private PaymentForm() {}

    static CreateOutcome open(Merchant merchant, String action, CreateRequest request) {
        Money amount = request.amount();
        if (!Transaction.takes(amount.currency())) {
            return new CreateOutcome.Refused("unsupported_currency", "UnionPay takes only CNY");
        }
        if (amount.minorUnits() > Transaction.MAX_FEN) {
            return new CreateOutcome.Refused("unsupported_amount", "UnionPay takes amounts of up to 12 digits");
        }
        // Parsing escapes what a browser would respell in posting the form, which would break the signature.
        HttpUrl returnUrl = request.returnUrl() == null
                ? HttpUrl.get(request.callbackUrl()).resolve("/")
                : HttpUrl.parse(request.returnUrl());
        if (returnUrl == null || returnUrl.toString().length() > MAX_URL_CHARACTERS) {
            return new CreateOutcome.Refused(
                    "unsupported_return_url", "UnionPay takes an http or https return URL of up to 256 characters");
        }
        boolean phone = request.scene() == Scene.H5;
        String bank = phone ? null : request.payer().bankCode();
        if (bank != null && !BANK_CODE.matcher(bank).matches()) {
            return new CreateOutcome.Refused("invalid_bank_code", "A bank code is letters and digits, such as ICBC");
        }
        try {
            merchant.checkDates(request.createdAt());
        } catch (InvalidAccountException e) {
            return new CreateOutcome.Refused(
                    "credentials_rejected", "The account's " + e.credential() + " is out of date", true);
        }
        Instant end = Collections.min(
                        List.of(request.expiresAt(), request.createdAt().plus(LONGEST_LIFE)))
                .plusNanos(999_999_999)
                .truncatedTo(ChronoUnit.SECONDS);
        Map<String, String> fields =
                Transaction.PURCHASE.request(request.attemptNo(), request.createdAt(), amount, request.callbackUrl());
        fields.put("frontUrl", returnUrl.toString());
        fields.put("payTimeout", BeijingTime.format(end));
        if (phone) {
            fields.put("channelType", "08");
        }
        if (bank != null) {
            fields.put("issInsCode", bank.toUpperCase(Locale.ROOT));
        }
        return new CreateOutcome.Opened(
                new Session(request.attemptNo(), new Payload.Form(action, merchant.sign(fields)), end));
    }
}
