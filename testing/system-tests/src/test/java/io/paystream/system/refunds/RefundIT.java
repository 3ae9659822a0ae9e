package io.paystream.system.refunds;

import static io.paystream.system.harness.Concurrently.together;
import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.harness.Refusals.assertRefused;
import static io.paystream.system.money.Documents.assertHas;
import static io.paystream.system.money.Documents.json;
import static io.paystream.system.money.Documents.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.client.RefundStatus;
import io.paystream.client.Response;
import io.paystream.system.harness.Api;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.Receiver;
import io.paystream.system.harness.Shop;
import io.paystream.system.money.Desk;
import io.paystream.system.money.FakeTransfers;
import io.paystream.system.money.Trader;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RefundIT {
    @RegisterExtension
    static final Deployment gateway = Deployment.shared();

    private final Desk admin = Desk.admin(gateway);
    private final FakeTransfers channel = FakeTransfers.ofPlatform(gateway);
    private final Trader trader = new Trader(gateway, 100);
    private final Shop shop = trader.shop();

    @Test
    void aLoneUnsettledPaymentIsRefundedInFullAndEachStepIsTold() {
        Receiver receiver = shop.listen("refund.pending", "refund.succeeded");
        Order order = trader.sell(1000);
        trader.assertBalance(990, 0);

        Response accepted = trader.askForRefund(order, "return-1", 1000);

        assertThat(accepted.status()).isEqualTo(201);
        assertHas(accepted.json(), "{'status': 'pending', 'fee_returned_minor': 10}");
        String refundNo = accepted.json().get("refund_no").asString();
        trader.awaitRefund(refundNo, RefundStatus.SUCCEEDED);
        channel.assertSentOnce(order.channelRef(), 1000);
        trader.assertBalance(0, 0);
        assertThat(admin.balanceOf(trader.account("fee_income"))).isZero();
        assertThat(shop.read(order))
                .extracting(Order::status, Order::refundedMinor, Order::feeMinor)
                .containsExactly(OrderStatus.PAID, 1000L, 10L);
        assertThat(shop.eventTypes(order)).endsWith("payment.succeeded", "refund.pending", "refund.succeeded");
        assertThat(texts(shop.timeline(order, "posting"), "step"))
                .containsExactlyInAnyOrder("paid", "reserved", "succeeded");
        assertHas(shop.timeline(order, "refund").get(0), "{'refund_no': ?, 'status': 'succeeded'}", refundNo);
        assertHas(
                shop.awaitEvent(order, "refund.succeeded").data(),
                "{'biz_ref': ?, 'refund_no': ?, 'refund_ref': 'return-1', 'amount_minor': 1000, 'currency': 'USD', 'refunded_minor': 1000}",
                order.bizRef(),
                refundNo);
        assertThat(receiver.await(2))
                .extracting(webhook -> webhook.event().eventType())
                .containsOnly("refund.pending", "refund.succeeded");
    }

    @Test
    void ofTwoRefundsOfSixtyAtOnceOnAHundredOneIsAccepted() {
        trader.topUp(10_000);
        for (int round = 0; round < 5; round++) {
            Order order = trader.sell(100);

            List<Response> answers = together(2, index -> trader.askForRefund(order, "return-" + index, 60));

            assertThat(answers)
                    .extracting(answer ->
                            answer.status() + " " + answer.json().path("code").asString(""))
                    .containsExactlyInAnyOrder("201 ", "409 refund_exceeds_payment");
            eventually(() -> assertThat(shop.read(order).refundedMinor()).isEqualTo(60));
            channel.assertSentOnce(order.channelRef(), 60);
        }
    }

    @Test
    void twinsOfOneReferenceGetOneRefundAndOtherTermsAreRefused() {
        Order order = trader.sell(1000);

        List<Response> answers = together(8, _ -> trader.askForRefund(order, "return-1", 300));

        assertThat(answers).extracting(Response::status).containsOnly(200, 201).containsOnlyOnce(201);
        assertThat(answers.stream()
                        .map(answer -> answer.json().get("refund_no"))
                        .distinct())
                .hasSize(1);
        assertRefused(trader.askForRefund(order, "return-1", 301), 409, "reference_reused", "refund_ref");
        eventually(() -> assertThat(shop.read(order).refundedMinor()).isEqualTo(300));
        channel.assertSentOnce(order.channelRef(), 300);
    }

    @Test
    void aRefundThatFailsAtTheChannelCanBeMadeAgain() {
        Order order = trader.sell(1000);
        channel.script(order, "fail");

        trader.awaitRefund(trader.beginRefund(order, 1000), RefundStatus.FAILED);

        assertThat(shop.read(order))
                .extracting(Order::status, Order::refundedMinor)
                .containsExactly(OrderStatus.PAID, 0L);
        trader.assertBalance(990, 0);
        assertHas(shop.awaitEvent(order, "refund.failed").data(), "{'failure_code': 'declined', 'refunded_minor': 0}");

        channel.script(order, "succeed");
        assertThat(trader.refund(order, 1000).feeReturnedMinor()).isEqualTo(10);
        assertThat(shop.read(order).refundedMinor()).isEqualTo(1000);
        trader.assertBalance(0, 0);
    }

    @Test
    void aRefundThatComesBackIsReversedOnceHoweverOftenThatIsTold() {
        Order order = trader.sell(1000);
        String refundNo = trader.refund(order, 400).refundNo();

        channel.script(refundNo, "fail");
        together(5, index -> {
            channel.sendNotice(refundNo);
            return index;
        });

        trader.awaitRefund(refundNo, RefundStatus.FAILED);
        assertThat(shop.read(order).refundedMinor()).isZero();
        trader.assertBalance(990, 0);
        assertThat(shop.eventTypes(order)).endsWith("refund.pending", "refund.succeeded", "refund.failed");
    }

    @Test
    void aFeeReturnedOverThreePartialRefundsAddsUpExactly() {
        Order order = trader.sell(1000);

        List<Long> fees = Stream.of(333, 333, 334)
                .map(amount -> trader.refund(order, amount).feeReturnedMinor())
                .toList();

        assertThat(fees).containsExactly(3L, 3L, 4L);
        assertThat(shop.client().refunds(order.orderNo()).stream()).hasSize(3);
        trader.assertBalance(0, 0);
        assertRefused(trader.askForRefund(order, "one more", 1), 409, "refund_exceeds_payment", "amount_minor");
    }

    @Test
    void aPendingRefundHoldsItsAmountButIsNotYetCountedAsRefunded() {
        Order order = trader.sell(1000);
        channel.script(order, "pending");
        String refundNo = trader.beginRefund(order, 600);
        channel.awaitArrival(refundNo);

        assertThat(shop.read(order).refundedMinor()).isZero();
        trader.assertBalance(396, 0);
        assertRefused(trader.askForRefund(order, "too much", 401), 409, "refund_exceeds_payment");

        channel.turn(refundNo, "succeed");
        trader.awaitRefund(refundNo, RefundStatus.SUCCEEDED);
        channel.assertSentOnce(order.channelRef(), 600);
    }

    @Test
    void aLostReplyIsFoundByAQueryAndNotSentAgain() {
        Order order = trader.sell(1000);
        channel.script(order, "late");

        trader.refund(order, 1000);

        channel.assertSentOnce(order.channelRef(), 1000);
    }

    @Test
    void aRefundThatHangsStaysPendingAndLeavesOnceUnderTheSameNumber() {
        Order order = trader.sell(1000);
        channel.script(order, "hang");
        String refundNo = trader.beginRefund(order, 1000);
        channel.awaitArrival(refundNo);
        assertThat(shop.client().refund(refundNo).status()).isEqualTo(RefundStatus.PENDING);

        channel.script(order, "succeed");
        channel.sendNotice(refundNo);

        trader.awaitRefund(refundNo, RefundStatus.SUCCEEDED);
        assertThat(channel.sent(order.channelRef()))
                .extracting(FakeTransfers.Sent::status, FakeTransfers.Sent::amountMinor)
                .containsExactly(tuple("succeeded", 1000L));
    }

    @Test
    void onlyThePaidOrderOfTheSameAppCanBeRefunded() {
        Order paid = trader.sell(1000);
        String refundNo = trader.refund(paid, 1).refundNo();
        Api sibling = gateway.newShop(trader.id(), "test").api();

        assertRefused(trader.askForRefund(trader.order(1000), "early", 1), 409, "order_not_paid");
        assertRefused(sibling.get("/refunds/" + refundNo), 404, "not_found");
        assertRefused(sibling.get("/orders/" + paid.orderNo() + "/refunds"), 404, "not_found");
        assertRefused(
                sibling.post("/orders/" + paid.orderNo() + "/refunds", json("{'refund_ref': 'r', 'amount_minor': 1}")),
                404,
                "not_found");
    }
}
