package io.paystream.simulators.jd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The merchant's payments and refunds, which share one set of numbers. */
public final class Trades {
    private final Map<String, Trade> byNumber = new LinkedHashMap<>();
    private final Map<String, List<String>> refundNumbersByPayment = new HashMap<>();

    Trades() {}

    public synchronized List<Trade> all() {
        return List.copyOf(byNumber.values());
    }

    public synchronized Optional<Trade> find(String tradeNum) {
        return Optional.ofNullable(byNumber.get(tradeNum));
    }

    synchronized List<Trade> refundsOf(String paymentNum) {
        return refundNumbersByPayment.getOrDefault(paymentNum, List.of()).stream()
                .flatMap(number -> find(number).stream())
                .toList();
    }

    synchronized Trade pay(Trade payment) {
        Trade earlier = byNumber.get(payment.tradeNum());
        if (earlier != null
                && (earlier.isRefund()
                        || earlier.state() == Trade.State.SUCCEEDED
                        || earlier.state() == Trade.State.CLOSED)) {
            throw new Refusal("SIM006", "The order is paid or closed");
        }
        byNumber.put(payment.tradeNum(), payment);
        return payment;
    }

    synchronized Trade refund(Trade refund) {
        if (byNumber.containsKey(refund.tradeNum())) {
            throw new Refusal("SIM007", "交易号重复");
        }
        Trade payment = find(refund.paymentNum())
                .filter(trade -> !trade.isRefund() && trade.state() == Trade.State.SUCCEEDED)
                .orElseThrow(Refusal::noSuchTrade);
        long refunded = refundsOf(payment.tradeNum()).stream()
                .filter(trade -> trade.state() != Trade.State.FAILED)
                .mapToLong(Trade::fen)
                .sum();
        if (refunded + refund.fen() > payment.fen()) {
            throw new Refusal("SIM008", "退款金额超限");
        }
        byNumber.put(refund.tradeNum(), refund);
        refundNumbersByPayment
                .computeIfAbsent(payment.tradeNum(), _ -> new ArrayList<>())
                .add(refund.tradeNum());
        return refund;
    }

    synchronized Trade change(String tradeNum, Trade.State state) {
        Trade changed = find(tradeNum).orElseThrow(Refusal::noSuchTrade).with(state);
        byNumber.put(tradeNum, changed);
        return changed;
    }
}
