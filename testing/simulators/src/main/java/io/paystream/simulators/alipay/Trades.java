package io.paystream.simulators.alipay;

import io.paystream.simulators.alipay.AlipaySimulator.Payment;
import io.paystream.simulators.alipay.AlipaySimulator.Refund;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/** All trades and their refunds, under one lock. Nothing is signed or verified while it is held. */
final class Trades {
    private static final String NOT_EXIST = "ACQ.TRADE_NOT_EXIST";
    private static final Duration QR_LIFE = Duration.ofHours(2);

    /** A refund, its trade as it stands now, and whether the money has only just moved. */
    record Refunded(Trade trade, Refund refund, boolean moved) {}

    private record Code(Order order, Instant endsAt) {}

    private final Map<String, Trade> trades = new HashMap<>();
    private final Map<String, String> outTradeNos = new HashMap<>();
    private final Map<String, Code> codes = new HashMap<>();
    private final Map<String, Refund> refunds = new LinkedHashMap<>();
    private final List<Payment> payments = new ArrayList<>();
    private final Clock clock;
    private final Bills bills;

    // A random start, so that a simulator that is started again does not give out the same receipts.
    private long serial = UUID.randomUUID().getLeastSignificantBits() >>> 16;

    Trades(Clock clock, Bills bills) {
        this.clock = clock;
        this.bills = bills;
    }

    /** Gives the code's last part. */
    synchronized String precreate(Call call) {
        Order order = Order.of(call, clock.instant());
        Trade trade = trades.get(order.outTradeNo());
        if (trade != null) {
            requireUnpaid(trade);
        }
        Code code = codes.computeIfAbsent(
                order.outTradeNo(), _ -> new Code(order, clock.instant().plus(QR_LIFE)));
        Rejection.unless(code.order().equals(order), "ACQ.CONTEXT_INCONSISTENT");
        return order.outTradeNo();
    }

    synchronized Trade scan(String lastPart) {
        Code code = codes.get(lastPart);
        if (code == null
                || !clock.instant().isBefore(code.endsAt())
                || !clock.instant().isBefore(code.order().expiresAt())) {
            throw Rejection.business("QR_CODE_EXPIRED");
        }
        return open(code.order());
    }

    synchronized Trade open(Call call) {
        return open(Order.of(call, clock.instant()));
    }

    private Trade open(Order order) {
        Trade trade = trades.get(order.outTradeNo());
        if (trade == null) {
            serial++;
            trade = save(Trade.waiting(
                    order, Wire.DAY.format(clock.instant()) + "22001%015d".formatted(serial), clock.instant()));
            outTradeNos.put(trade.tradeNo(), order.outTradeNo());
        }
        Rejection.unless(trade.order().equals(order), "ACQ.CONTEXT_INCONSISTENT");
        requireUnpaid(trade);
        return trade;
    }

    synchronized Trade pay(Trade seen, long fen, boolean notifies) {
        Order order = seen.order();
        Trade trade = get(order.outTradeNo());
        requireUnpaid(trade);
        Instant now = clock.instant().truncatedTo(ChronoUnit.SECONDS);
        Trade paid = save(trade.paid(fen, now, notifies));
        payments.add(new Payment(
                order.merchant().sellerId(), order.outTradeNo(), paid.tradeNo(), order.subject(), fen, now));
        bills.add(paid, now, fen, "");
        return paid;
    }

    synchronized Map<String, String> query(Call call) {
        Trade trade = find(call);
        Map<String, String> reply = trade.ids();
        reply.put("trade_status", trade.status(clock.instant()));
        reply.put("total_amount", Wire.yuan(trade.fen()));
        // As at the real gateway, these are zero even for a paid trade.
        reply.put("buyer_pay_amount", "0.00");
        reply.put("receipt_amount", "0.00");
        Instant paidAt = trade.paidAt();
        if (paidAt != null) {
            reply.put("send_pay_date", Wire.TIME.format(paidAt));
        }
        return reply;
    }

    synchronized Map<String, String> close(Call call) {
        Trade trade = find(call);
        Rejection.unless(trade.status(clock.instant()).equals("WAIT_BUYER_PAY"), "ACQ.TRADE_STATUS_ERROR");
        return save(trade.closedUnpaid()).ids();
    }

    synchronized Refunded refund(Call call) {
        Trade trade = find(call);
        String number = call.number("out_request_no", Order.INVALID);
        long fen = call.fen("refund_amount", 1, Order.INVALID);
        Refund earlier = refunds.get(number);
        if (earlier != null) {
            Rejection.unless(
                    earlier.fen() == fen && earlier.tradeNo().equals(trade.tradeNo()), "ACQ.DISCORDANT_REPEAT_REQUEST");
            return new Refunded(trade, earlier, false);
        }
        Instant now = clock.instant();
        Rejection.unless(trade.paidAt() != null, "ACQ.TRADE_STATUS_ERROR");
        Rejection.unless(!trade.closed(), "ACQ.TRADE_HAS_CLOSE");
        Rejection.unless(trade.status(now).equals("TRADE_SUCCESS"), "ACQ.TRADE_HAS_FINISHED");
        Rejection.unless(trade.refundedFen() + fen <= trade.fen(), "ACQ.REFUND_AMT_NOT_EQUAL_TOTAL");
        var refund = new Refund(number, trade.tradeNo(), fen, now);
        refunds.put(number, refund);
        bills.add(trade, now, -fen, number);
        return new Refunded(save(trade.refunded(fen)), refund, true);
    }

    /** A refund that was never made is not an error: the reply just says nothing. */
    synchronized Map<String, String> queryRefund(Call call) {
        Trade trade = find(call);
        Refund refund = refunds.get(call.number("out_request_no", Order.INVALID));
        if (refund == null || !refund.tradeNo().equals(trade.tradeNo())) {
            return Map.of();
        }
        Map<String, String> reply = trade.ids();
        reply.put("out_request_no", refund.outRequestNo());
        reply.put("total_amount", Wire.yuan(trade.fen()));
        reply.put("refund_amount", Wire.yuan(refund.fen()));
        reply.put("refund_status", "REFUND_SUCCESS");
        return reply;
    }

    synchronized Trade get(String outTradeNo) {
        return Optional.ofNullable(trades.get(outTradeNo)).orElseThrow(() -> Rejection.business(NOT_EXIST));
    }

    synchronized Refunded refunded(String outRequestNo) {
        Refund refund = Objects.requireNonNull(refunds.get(outRequestNo), "No such refund");
        return new Refunded(get(outTradeNos.getOrDefault(refund.tradeNo(), "")), refund, false);
    }

    synchronized List<Payment> payments() {
        return List.copyOf(payments);
    }

    synchronized List<Refund> refunds() {
        return List.copyOf(refunds.values());
    }

    private Trade find(Call call) {
        String tradeNo = call.text("trade_no");
        Trade trade = get(
                tradeNo.isEmpty() ? call.number("out_trade_no", Order.INVALID) : outTradeNos.getOrDefault(tradeNo, ""));
        Rejection.unless(trade.order().merchant().equals(call.merchant()), NOT_EXIST);
        return trade;
    }

    private void requireUnpaid(Trade trade) {
        String status = trade.status(clock.instant());
        Rejection.unless(!status.equals("TRADE_CLOSED"), "ACQ.TRADE_HAS_CLOSE");
        Rejection.unless(status.equals("WAIT_BUYER_PAY"), "ACQ.TRADE_HAS_SUCCESS");
    }

    private Trade save(Trade trade) {
        trades.put(trade.order().outTradeNo(), trade);
        return trade;
    }
}
