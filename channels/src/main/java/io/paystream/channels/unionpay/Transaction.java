package io.paystream.channels.unionpay;

import io.paystream.channels.time.BeijingTime;
import io.paystream.money.Currency;
import io.paystream.money.Money;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The kinds of transaction, with the codes that name them. */
enum Transaction {
    PURCHASE("01", "01", "000201", Set.of("03", "04", "05")),
    REFUND("04", "00", "000201", Set.of("03", "04", "05", "12")),
    /** Codes that fail other transactions leave a payout in doubt, as UnionPay's sample code for payouts has it. */
    PAYOUT("12", "00", "000401", Set.of("01", "03", "04", "05", "12", "34", "60"));

    static final String OK = "00";
    static final String NOT_FOUND = "34";
    static final long MAX_FEN = 999_999_999_999L;

    private static final String FLAWED_SUCCESS = "A6";

    private final String type;
    private final String subType;
    private final String product;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<String> undecided;

    Transaction(String type, String subType, String product, Set<String> undecided) {
        this.type = type;
        this.subType = subType;
        this.product = product;
        this.undecided = undecided;
    }

    static boolean isSuccess(String code) {
        return code.equals(OK) || code.equals(FLAWED_SUCCESS);
    }

    static boolean takes(Currency currency) {
        return currency.code().equals("CNY");
    }

    boolean isUndecided(String code) {
        return undecided.contains(code);
    }

    boolean isSubjectOf(Message message) {
        return message.get("txnType").equals(type);
    }

    /** The time is half of the transaction's identity: sent with another, the same order id is a new transaction. */
    Map<String, String> request(String orderId, Instant createdAt, Money amount, String callbackUrl) {
        Map<String, String> fields = identified(orderId, createdAt, type, subType, product);
        fields.put("txnAmt", Long.toString(amount.minorUnits()));
        fields.put("backUrl", callbackUrl);
        if (this != REFUND) {
            fields.put("currencyCode", Message.YUAN);
        }
        return fields;
    }

    Map<String, String> query(String orderId, Instant createdAt) {
        return identified(orderId, createdAt, "00", "00", this == PAYOUT ? product : "000000");
    }

    private static Map<String, String> identified(
            String orderId, Instant createdAt, String txnType, String txnSubType, String bizType) {
        return new HashMap<>(Map.of(
                "orderId", orderId,
                "txnTime", BeijingTime.format(createdAt),
                "txnType", txnType,
                "txnSubType", txnSubType,
                "bizType", bizType,
                "channelType", "07"));
    }
}
