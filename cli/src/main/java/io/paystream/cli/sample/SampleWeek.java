package io.paystream.cli.sample;

import io.paystream.cli.local.DevInfo;
import io.paystream.cli.local.LocalStack;
import io.paystream.cli.sample.SampleShop.Plan;
import io.paystream.cli.sample.SampleShop.Ware;
import io.paystream.client.PaystreamClient;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Starts the gateway's clock a week ago and steps it to now, so that orders expire and cycles run as they would. */
public final class SampleWeek implements AutoCloseable {
    private static final int STEPS = 14;
    private static final Duration STEP = Duration.ofHours(12);
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final List<Plan> PLANS = List.of(
            new Plan(
                    "Harbour Tea",
                    "US",
                    "USD",
                    290,
                    null,
                    List.of(
                            new Ware("oolong", "Oolong sampler", 3450),
                            new Ware("teapot", "Cast-iron teapot", 12_900),
                            new Ware("club", "Tea club, one year", 24_000))),
            new Plan(
                    "Northern Cycles",
                    "CA",
                    "USD",
                    240,
                    null,
                    List.of(
                            new Ware("tune-up", "Full tune-up", 8900),
                            new Ware("helmet", "Commuter helmet", 6499),
                            new Ware("wheels", "Touring wheelset", 42_500))),
            new Plan(
                    "青山书店",
                    "CN",
                    "CNY",
                    60,
                    "青山书店 wallet",
                    List.of(new Ware("poems", "唐诗三百首", 4800), new Ware("member", "年度会员", 19_900))),
            new Plan(
                    "Sakura Paper",
                    "JP",
                    "JPY",
                    320,
                    "Sakura cards",
                    List.of(new Ware("notebook", "Washi notebook", 1980), new Ware("pen", "Fountain pen", 8800))));
    private static final int BROKEN_SHOP = 3;

    private record Sale(SampleShop shop, JsonNode order, int luck) {
        boolean paid() {
            return luck >= 9;
        }
    }

    private final boolean wanted;
    private final LaggingClock clock;
    private final Random random = new Random(7);
    private @Nullable SampleReceiver receiver;
    private int ordersMade = 1000;

    private SampleWeek(boolean wanted) {
        this.wanted = wanted;
        this.clock = new LaggingClock(wanted ? STEP.multipliedBy(STEPS) : Duration.ZERO);
    }

    /** Books cannot go back in time, so a folder that has been used is left as it is. */
    public static SampleWeek planIf(boolean asked, Path folder) {
        boolean used = LocalStack.hasRunIn(folder);
        if (asked && used) {
            System.err.println(
                    "No sample data is added, since " + folder + " has been used. It goes only into a new --data-dir.");
        }
        return new SampleWeek(asked && !used);
    }

    /** For the gateway. It shows the real time unless a week is still to be played. */
    public Clock clock() {
        return clock;
    }

    public void play(DevInfo info) throws IOException {
        if (!wanted) {
            return;
        }
        System.err.println("Playing a week of sample payments");
        var endpoints = new SampleReceiver();
        receiver = endpoints;
        PaystreamClient admin =
                PaystreamClient.builder(info.baseUrl(), info.adminKey()).build();
        List<SampleShop> shops = IntStream.range(0, PLANS.size())
                .mapToObj(i -> new SampleShop(PLANS.get(i), info, admin, endpoints.urlOf("shop-" + i)))
                .toList();
        for (int step = 0; step <= STEPS; step++) {
            clock.catchUpTo(STEP.multipliedBy(STEPS - step));
            if (step == STEPS) {
                endpoints.breakDown("shop-" + BROKEN_SHOP);
            }
            trade(shops, step, endpoints);
            mishaps(shops.getFirst(), step);
        }
        var destination = Map.of("method", "bank", "account_name", "Lantern Studio", "account_number", "12345678");
        SampleShop.post(
                admin,
                "/admin/merchants",
                Map.of("name", "Lantern Studio", "fee_bps", 250, "payout_destination", destination));
        await(
                "a reconciliation difference",
                () -> !admin.send("GET", "/admin/differences?status=open", null, Map.of())
                        .json()
                        .path("data")
                        .isEmpty());
    }

    private void trade(List<SampleShop> shops, int step, SampleReceiver endpoints) {
        List<Sale> sales = new ArrayList<>();
        for (int i = 0; i < shops.size(); i++) {
            for (int count = (i < 2 ? 3 + step / 4 : 2) + random.nextInt(4); count > 0; count--) {
                ordersMade += 1 + random.nextInt(3);
                sales.add(new Sale(shops.get(i), shops.get(i).order(ordersMade), random.nextInt(100)));
            }
        }
        for (Sale sale : sales) {
            if (sale.paid()) {
                sale.shop().pay(sale.order(), Map.of());
            } else if (sale.luck() < 4) {
                sale.shop().pay(sale.order(), Map.of("status", "failed", "failure_code", "card_declined"));
            }
        }
        for (Sale sale : sales.stream().filter(Sale::paid).toList()) {
            String orderNo = sale.order().get("order_no").asString();
            await(
                    "a payment",
                    () -> endpoints.hasHeardOf(orderNo)
                            || (step == STEPS && sale.shop().isPaid(sale.order())));
        }
        sales.stream()
                .filter(sale -> sale.luck() >= 95)
                .forEach(sale -> sale.shop()
                        .refund(
                                sale.order(),
                                1 + sale.luck() % 2,
                                sale.luck() % 2 == 0 ? "Returned unopened" : "Arrived damaged"));
    }

    private void mishaps(SampleShop shop, int step) {
        if (step == STEPS - 5 || step == STEPS - 3) {
            JsonNode order = shop.order(++ordersMade);
            shop.pay(order, Map.of());
            await("a payment", () -> shop.isPaid(order));
            if (step == STEPS - 5) {
                shop.misrecord(
                        order, Map.of("amount_minor", order.get("amount_minor").asLong() - 100));
            } else {
                shop.pay(order, Map.of("txn_id", "paid-twice"));
            }
        } else if (step == STEPS - 1) {
            shop.pay(shop.order(++ordersMade), Map.of("amount_minor", 2000));
        }
    }

    private static void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new IllegalStateException("The sample week waited in vain for " + what + ". The log says why.");
            }
            LockSupport.parkNanos(Duration.ofMillis(25).toNanos());
        }
    }

    @Override
    public void close() {
        if (receiver != null) {
            receiver.close();
        }
    }
}
