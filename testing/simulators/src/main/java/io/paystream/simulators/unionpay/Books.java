package io.paystream.simulators.unionpay;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The merchant's transactions. One is known by its order id together with its time, as at UnionPay. */
public final class Books {
    private static final Duration REFUND_WINDOW = Duration.ofDays(330);

    private final Map<String, Map<String, Entry>> byOrderIdAndTime = new LinkedHashMap<>();
    private final Map<String, Entry> purchasesByQueryId = new HashMap<>();
    private final Map<String, Long> refundedByQueryId = new HashMap<>();
    private final Clock clock;
    private long sequence;

    Books(Clock clock) {
        this.clock = clock;
    }

    public synchronized List<Entry> all() {
        return byOrderIdAndTime.values().stream()
                .flatMap(byTime -> byTime.values().stream())
                .toList();
    }

    /** More than one only if the order id was sent with different times. */
    public synchronized List<Entry> under(String orderId) {
        return List.copyOf(byOrderIdAndTime.getOrDefault(orderId, Map.of()).values());
    }

    synchronized Optional<Entry> find(Call call) {
        return Optional.ofNullable(
                byOrderIdAndTime.getOrDefault(call.orderId(), Map.of()).get(call.txnTime()));
    }

    /** A purchase that has not succeeded may be tried again. Nothing else may be repeated. */
    synchronized Entry add(Entry.Kind kind, Call call, long fen, String code, String origQryId, String detail) {
        if (find(call)
                .filter(earlier -> earlier.succeeded() || kind != Entry.Kind.PURCHASE || earlier.kind() != kind)
                .isPresent()) {
            throw new Refusal("12", "重复交易");
        }
        Instant now = clock.instant().truncatedTo(ChronoUnit.SECONDS);
        if (kind == Entry.Kind.REFUND) {
            checkRefund(origQryId, fen, now);
        }
        String queryId = Call.TIME.format(now)
                + Long.toString(10_000_000 + ++sequence % 10_000_000).substring(1);
        return put(new Entry(
                kind, call.orderId(), call.txnTime(), queryId, fen, code, now, origQryId, detail, call.url("backUrl")));
    }

    synchronized Entry change(String orderId, String code) {
        Entry entry = under(orderId).stream()
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("There is no transaction " + orderId));
        countRefund(entry, -1);
        return put(entry.with(code));
    }

    private void checkRefund(String origQryId, long fen, Instant now) {
        Entry purchase = purchasesByQueryId.get(origQryId);
        if (purchase == null
                || !purchase.succeeded()
                || now.isAfter(purchase.time().plus(REFUND_WINDOW))) {
            throw new Refusal("35", "原交易不存在或状态不正确");
        }
        if (refundedByQueryId.getOrDefault(origQryId, 0L) + fen > purchase.fen()) {
            throw new Refusal("33", "交易金额超限");
        }
    }

    private Entry put(Entry entry) {
        byOrderIdAndTime.computeIfAbsent(entry.orderId(), _ -> new TreeMap<>()).put(entry.txnTime(), entry);
        if (entry.kind() == Entry.Kind.PURCHASE) {
            purchasesByQueryId.put(entry.queryId(), entry);
        }
        countRefund(entry, 1);
        return entry;
    }

    private void countRefund(Entry entry, int sign) {
        if (entry.kind() == Entry.Kind.REFUND && entry.holdsMoney()) {
            refundedByQueryId.merge(entry.origQryId(), sign * entry.fen(), Long::sum);
        }
    }
}
