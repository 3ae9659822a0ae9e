package io.paystream.system.model;

import static io.paystream.system.harness.Eventually.eventually;
import static io.paystream.system.harness.Refusals.assertRefused;
import static io.paystream.system.money.Documents.assertHas;
import static io.paystream.system.money.Documents.texts;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Balance;
import io.paystream.client.NewOrder;
import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.client.Response;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.FakeReport;
import io.paystream.system.harness.Shop;
import io.paystream.system.money.Chargeback;
import io.paystream.system.money.Desk;
import io.paystream.system.money.FakeTransfers;
import io.paystream.system.money.Subscriber;
import io.paystream.system.money.Trader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Does one merchant's random steps to the gateway, and notes in its model what they should come to. */
final class Player {
    private final Deployment gateway;
    private final Desk admin;
    private final FakeTransfers channel;
    private final Trader trader;
    private final MerchantModel model;
    private final Subscriber member;
    // A refund that a dispute overtakes never reaches the channel, and the model could not tell when that happens.
    private final ReadWriteLock refundsOrDisputes = new ReentrantReadWriteLock();
    private final Map<String, Integer> tally = new ConcurrentHashMap<>();

    Player(Deployment gateway, int feeBps, String terms) {
        this.gateway = gateway;
        admin = Desk.admin(gateway);
        channel = FakeTransfers.ofPlatform(gateway);
        trader = new Trader(gateway, feeBps);
        model = new MerchantModel(feeBps);
        trader.setTerms(terms);
        trader.setDestination("fake");
        // The channel holds every transfer until the test decides it, so the model never has to ask how one ended.
        channel.script(trader.accountNumber(), "pending");
        member = Subscriber.of(gateway, trader.shop());
        channel.script(member.first(), "pending");
        model.sold(trader.shop().read(member.first()), member.first().amountMinor());
    }

    /** Takes the same numbers from the source whatever happens, so that a seed gives the same steps. */
    void step(Random random) {
        int verb = random.nextInt(100);
        int amount = 1 + random.nextInt(random.nextBoolean() ? 20 : 5000);
        int pick = random.nextInt(1 << 20);
        boolean fails = random.nextInt(4) == 0;
        if (verb < 17) {
            sell(amount, fails);
        } else if (verb < 25) {
            charge(amount, fails);
        } else if (verb < 33) {
            holding(refundsOrDisputes.writeLock(), () -> dispute(pick));
        } else if (verb < 60) {
            holding(refundsOrDisputes.readLock(), () -> refund(pick, amount, fails));
        } else if (verb < 72) {
            failLate(pick);
        } else if (verb < 78) {
            trader.topUp(amount);
            model.toppedUp(amount);
        } else if (verb < 88) {
            payOut(amount, fails);
        } else {
            count("settlements", trader.runSettlement(true).size());
        }
    }

    void sell(int amount, boolean paidTwice) {
        Order order = trader.order(amount);
        channel.script(order, "pending");
        Order paid = trader.collect(order);
        model.sold(paid, amount);
        count("sales", 1);
        if (paidTwice) {
            String receipt = Shop.newRef();
            channel.script(receipt, "succeed");
            gateway.fake().report(FakeReport.paid(order).with("txn_id", receipt));
            eventually(() -> channel.assertSentOnce(receipt, amount));
        }
    }

    private void charge(int amount, boolean queued) {
        NewOrder dues = member.dues(amount);
        Order paid =
                trader.shop().awaitStatus(trader.shop().order(queued ? dues.respondAsync() : dues), OrderStatus.PAID);
        channel.script(paid.channelRef(), "pending");
        model.sold(paid, amount);
        count("charges", 1);
    }

    /** Any notice, about one of a few payments so that they meet. */
    private void dispute(int pick) {
        List<MerchantModel.Sale> sales = model.sales();
        MerchantModel.Sale sale = sales.get(pick % sales.size() / 3 * 3);
        String status = List.of("open", "lost", "won").get(pick / 1000 % 3);
        var dispute = new Chargeback(
                gateway, gateway.fake(), sale.order().orderNo(), sale.order().channelRef(), (sale.amount() + 1) / 2);
        dispute.send(status, MerchantModel.DISPUTE_FEE);
        model.disputed(sale, dispute.amountMinor(), status.equals("won"));
        count("dispute notices", 1);
    }

    private static void holding(Lock lock, Runnable step) {
        lock.lock();
        try {
            step.run();
        } finally {
            lock.unlock();
        }
    }

    private void refund(int pick, int wanted, boolean fails) {
        List<MerchantModel.Sale> sales = model.sales();
        // One of the latest few, so that refunds meet.
        MerchantModel.Sale sale = sales.get(sales.size() - 1 - pick % Math.min(4, sales.size()));
        long amount = pick % 3 == 0 ? Math.max(1, sale.amount() - model.refunded(sale)) : 1 + wanted % sale.amount();
        Response answer = trader.askForRefund(sale.order(), Shop.newRef(), amount);
        if (isAccepted(answer, "refund_exceeds_payment", "insufficient_balance", "payment_disputed")) {
            count("refunds", 1);
            decide(
                    new MerchantModel.Transfer(
                            answer.json().get("refund_no").asString(),
                            sale,
                            amount,
                            answer.json().get("fee_returned_minor").asLong()),
                    fails);
        }
    }

    private void payOut(int amount, boolean fails) {
        Response answer = trader.askForPayout("test", Shop.newRef(), amount);
        if (isAccepted(answer, "insufficient_balance")) {
            count("manual payouts", 1);
            decide(new MerchantModel.Transfer(answer.json().get("payout_no").asString(), null, amount, 0), fails);
        }
    }

    private void failLate(int pick) {
        List<MerchantModel.Transfer> standing = model.standing();
        if (!standing.isEmpty()) {
            MerchantModel.Transfer transfer = standing.get(pick % standing.size());
            model.failed(transfer);
            channel.turn(transfer.number, "fail");
            count("late failures", 1);
        }
    }

    private void decide(MerchantModel.Transfer transfer, boolean fails) {
        channel.awaitArrival(transfer.number);
        channel.turn(transfer.number, fails ? "fail" : "succeed");
        if (fails) {
            model.failed(transfer);
            count("early failures", 1);
        }
        model.accepted(transfer);
    }

    /** Ends the payouts that settlements have made. Their amounts are taken from the channel, not from our books. */
    void finishSettlements(Random random) {
        eventually(() -> assertThat(admin.list("/settlements?status=collecting&merchant_id=" + trader.id()))
                .isEmpty());
        for (String number :
                texts(admin.listAll("/payouts?purpose=settlement&merchant_id=" + trader.id()), "payout_no")) {
            if (!model.knows(number)) {
                channel.awaitArrival(number);
                decide(
                        new MerchantModel.Transfer(
                                number, null, channel.sent(number).get(0).amountMinor(), 0),
                        random.nextInt(4) == 0);
            }
        }
    }

    /** Once nothing is under way, the books, the orders and the channel are all as the model says. */
    void assertAgreesWithModel() {
        List<String> standing =
                model.standing().stream().map(transfer -> transfer.number).toList();
        eventually(() -> {
            Map<String, String> unfailed = new HashMap<>();
            admin.listAll("/refunds?limit=1000&merchant_id=" + trader.id()).stream()
                    .filter(refund -> refund.get("surplus_id").isNull())
                    .forEach(refund -> unfailed.put(
                            refund.get("refund_no").asString(),
                            refund.get("status").asString()));
            admin.listAll("/payouts?limit=1000&merchant_id=" + trader.id())
                    .forEach(payout -> unfailed.put(
                            payout.get("payout_no").asString(),
                            payout.get("status").asString()));
            unfailed.values().removeIf("failed"::equals);
            assertThat(unfailed)
                    .isEqualTo(standing.stream().collect(Collectors.toMap(number -> number, _ -> "succeeded")));
        });

        eventually(() -> assertThat(gateway.count(
                        "select count(*) from disputes where receipt_id in (select channel_ref from orders where merchant_id = ?) and booked_status is distinct from status",
                        trader.id()))
                .isZero());
        Balance balance = trader.balance();
        assertThat(List.of(
                        balance.pendingMinor(),
                        balance.availableMinor() + model.everDisputed(),
                        balance.reservedMinor()))
                .allMatch(part -> part >= 0);
        assertThat(balance.pendingMinor() + balance.availableMinor() + balance.reservedMinor())
                .isEqualTo(model.owed());
        assertThat(admin.balanceOf(trader.account("fee_income"))).isEqualTo(model.feeIncome());

        Map<String, Order> orders =
                trader.shop().client().orders().stream().collect(Collectors.toMap(Order::orderNo, order -> order));
        for (MerchantModel.Sale sale : model.sales()) {
            long refunded = model.refunded(sale);
            assertThat(orders.get(sale.order().orderNo()))
                    .extracting(Order::feeMinor, Order::refundedMinor)
                    .containsExactly(sale.fee(), refunded);
            assertThat(refunded).isLessThanOrEqualTo(sale.amount());
            assertThat(model.feeReturned(sale)).isBetween(refunded == sale.amount() ? sale.fee() : 0, sale.fee());
        }
        assertThat(leftTheChannel())
                .isEqualTo(model.standing().stream()
                        .collect(Collectors.toMap(transfer -> transfer.number, transfer -> transfer.amount)));
    }

    /** With nothing else going on, the model also knows just which refunds are accepted, and what fee each returns. */
    void refundTheRestOneByOne() {
        List<MerchantModel.Transfer> accepted = new ArrayList<>();
        for (MerchantModel.Sale sale : model.sales()) {
            long amount = sale.amount() - model.refunded(sale);
            long fee = sale.fee() - model.feeReturned(sale);
            if (amount == 0) {
                assertRefused(trader.askForRefund(sale.order(), "rest", 1), 409, "refund_exceeds_payment");
            } else if (model.claimed(sale) > 0) {
                assertRefused(trader.askForRefund(sale.order(), "rest", amount), 409, "payment_disputed");
            } else if (amount - fee
                    > Math.max(
                            stillPending(sale), model.owed() - trader.balance().reservedMinor())) {
                assertRefused(trader.askForRefund(sale.order(), "rest", amount), 409, "insufficient_balance");
            } else {
                JsonNode refund = trader.askForRefund(sale.order(), "rest", amount)
                        .requireSuccess()
                        .json();
                assertHas(refund, "{'fee_returned_minor': ?}", fee);
                var transfer =
                        new MerchantModel.Transfer(refund.get("refund_no").asString(), sale, amount, fee);
                model.accepted(transfer);
                accepted.add(transfer);
            }
        }
        accepted.forEach(transfer -> decide(transfer, false));
    }

    /** A payment's own pending money can go back even while the merchant is in debt. */
    private long stillPending(MerchantModel.Sale sale) {
        return gateway.count(
                "select coalesce(sum(remaining_minor), 0)::bigint from pending_funds where order_no = ?",
                sale.order().orderNo());
    }

    Map<String, Integer> tally() {
        return new TreeMap<>(tally);
    }

    private Map<String, Long> leftTheChannel() {
        List<String> references = new ArrayList<>(List.of(trader.accountNumber()));
        model.sales().forEach(sale -> references.add(sale.order().channelRef()));
        return gateway
                .sql(
                        "select transfer_no, amount_minor from fake_channel.transfers where status <> 'failed' and reference in (:references)")
                .param("references", references)
                .query((row, _) -> Map.entry(row.getString(1), row.getLong(2)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private boolean isAccepted(Response answer, String... possibleRefusals) {
        if (answer.status() == 201) {
            return true;
        }
        String code = answer.json().path("code").asString();
        assertThat(code).as("%s", answer.json()).isIn((Object[]) possibleRefusals);
        count(code, 1);
        return false;
    }

    private void count(String what, int times) {
        tally.merge(what, times, Integer::sum);
    }
}
