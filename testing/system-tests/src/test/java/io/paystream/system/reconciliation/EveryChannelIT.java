package io.paystream.system.reconciliation;

import static io.paystream.system.harness.Eventually.atLeast;
import static io.paystream.system.harness.Refusals.assertRefused;
import static io.paystream.system.money.Documents.assertHas;
import static io.paystream.system.money.Documents.json;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.paystream.api.ApiService;
import io.paystream.client.Order;
import io.paystream.client.OrderStatus;
import io.paystream.core.secret.Vault;
import io.paystream.simulators.ChannelSimulator;
import io.paystream.simulators.alipay.AlipaySimulator;
import io.paystream.simulators.stripe.StripeSimulator;
import io.paystream.simulators.usdt.ChainSimulator;
import io.paystream.system.harness.Deployment;
import io.paystream.system.money.Desk;
import io.paystream.system.money.Trader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** The real channels' adapters and readers, from the channel's own file to the ledger. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class EveryChannelIT {
    @RegisterExtension
    static final Deployment deployment = Deployment.withSimulators();

    /**
     * What is expected of a payment made at 23:02 in China.
     *
     * @param daysAhead its day on the statement, counted from its day in UTC
     * @param readyHours when that statement is asked for, from the start of that day in UTC
     */
    private record Channel(String method, String currency, int daysAhead, double readyHours) {
        ChannelSimulator simulator() {
            return deployment.simulators().of(method);
        }
    }

    private static final List<Channel> CHANNELS = List.of(
            new Channel("alipay", "CNY", 0, 25),
            new Channel("wechat", "CNY", 0, 26),
            new Channel("unionpay", "CNY", 1, 49),
            new Channel("jd", "CNY", 0, 26),
            new Channel("stripe", "USD", 0, 26),
            new Channel("usdt_tron", "USDT", 0, 24.5),
            new Channel("usdt_erc20", "USDT", 0, 24.5));

    private final Desk admin = Desk.admin(deployment);

    @Test
    void cleanDayIsFetchedByTheChannelsOwnCalendarMatchesAndPostsItsFees() {
        LocalDate day = LocalDate.ofInstant(deployment.now(), UTC).plusDays(1);
        Instant midnight = day.atStartOfDay(UTC).toInstant();
        deployment.advanceTo(midnight.plus(Duration.parse("PT15H2M")));
        Map<Channel, Statements> accounts = new LinkedHashMap<>();
        CHANNELS.forEach(channel -> accounts.put(channel, tradeThrough(channel)));

        deployment.advanceTo(midnight.plus(Duration.parse("PT24H1M")));
        accounts.forEach((channel, statements) -> {
            if (channel.daysAhead() == 0) {
                awaitSchedule(channel, statements, midnight);
            }
        });
        deployment.advanceTo(midnight.plus(Duration.parse("PT39H1M")));
        accounts.forEach((channel, statements) -> {
            if (channel.daysAhead() == 1) {
                awaitSchedule(channel, statements, midnight);
            } else {
                // A request that is on its way when the clock jumps would be refused as stale.
                statements.awaitRun(day);
            }
        });
        deployment.advanceTo(midnight.plus(Duration.parse("PT49H1M")));

        assertThat(accounts).allSatisfy((channel, statements) -> {
            boolean chain = channel.simulator() instanceof ChainSimulator;
            JsonNode summary =
                    statements.awaitRun(day.plusDays(channel.daysAhead())).get("summary");
            long fees = summary.get("totals")
                    .valueStream()
                    .filter(total -> !total.get("type").asString().startsWith("dispute"))
                    .mapToLong(total -> total.get("fee_minor").asLong())
                    .sum();
            int rows = chain ? 1 : channel.simulator() instanceof StripeSimulator ? 4 : 2;
            assertHas(summary, "{'rows': ?, 'matched': ?}", rows, rows);
            assertThat(statements.differences()).isEmpty();
            assertThat(Long.signum(fees)).isEqualTo(chain ? 0 : 1);
            assertThat(admin.balanceOf("test:" + channel.currency() + ":channel_cost:" + statements.accountId()))
                    .isEqualTo(fees);
        });
    }

    /** From the folder named by {@code -Dpaystream.samples}. Without it there are none. */
    @TestFactory
    @org.junit.jupiter.api.Order(1) // before the chains have days of blocks to read
    Stream<DynamicTest> publishedStatementsGiveTheirPublishedTotals() {
        return System.getProperty("paystream.samples", "").isBlank()
                ? Stream.empty()
                : Stream.of(
                        published(
                                "alipay/trade-detail-gbk.csv",
                                "seller_id",
                                "2088000000000001",
                                "2019-09-16",
                                0,
                                "payment 6 6",
                                "refund 4 4"),
                        published(
                                "unionpay/802310048993424_20150905.zip",
                                "mer_id",
                                "802310048993424",
                                "2015-09-05",
                                7936,
                                "payment 8 1322700"),
                        published(
                                "wechat/tradebill-ALL.csv",
                                "mch_id",
                                "1921000401",
                                "2019-02-19",
                                8,
                                "payment 31 47",
                                "refund 14 14"));
    }

    private DynamicTest published(
            String file, String credential, String owner, String day, long fees, String... totals) {
        return dynamicTest(file, () -> {
            ChannelSimulator simulator = deployment.simulators().of(file.replaceFirst("/.*", ""));
            Statements statements = addAccount(simulator, deployment.newShop().merchantId());
            statements.uploadOnlyFrom(LocalDate.parse(day));
            byte[] bytes = Files.readAllBytes(Path.of(System.getProperty("paystream.samples"), file));
            assertRefused(statements.upload(day, bytes), 400, "unreadable_statement");
            // Nobody has the publisher's keys, so its number goes in behind the check that keys and number agree.
            Map<String, String> credentials = new HashMap<>(
                    simulator instanceof AlipaySimulator alipay
                            ? alipay.keyModeCredentials()
                            : simulator.credentials());
            credentials.put(credential, owner);
            deployment
                    .sql("update channel_accounts set credentials = ? where id = ?")
                    .params(
                            deployment
                                    .bean(ApiService.SERVICE, Vault.class)
                                    .encrypt(statements.accountId(), json("?", credentials)),
                            statements.accountId())
                    .update();

            JsonNode run = statements.completed(statements.upload(day, bytes));

            Collection<JsonNode> found = run.at("/summary/totals").values();
            assertThat(found)
                    .map(total ->
                            total.get("type").asString() + " " + total.get("rows") + " " + total.get("amount_minor"))
                    .containsExactly(totals);
            assertThat(found.stream()
                            .mapToLong(total -> total.get("fee_minor").asLong())
                            .sum())
                    .isEqualTo(fees);
        });
    }

    private static void awaitSchedule(Channel channel, Statements statements, Instant midnight) {
        JsonNode waiting = atLeast(1, statements::missing).get(0);
        assertThat(Instant.parse(waiting.get("next_try_at").asString()))
                .as("%s", waiting)
                .isEqualTo(midnight.plusSeconds(Math.round(channel.readyHours() * 3600)));
        assertThat(statements.runs()).isEmpty();
    }

    /** A payment, and a refund of a part where the channel makes refunds. */
    private Statements tradeThrough(Channel channel) {
        ChannelSimulator simulator = channel.simulator();
        Statements statements = addAccount(simulator, null);
        if (simulator instanceof ChainSimulator chain) {
            admin.create(statements.path() + "/addresses", "{'addresses': [?]}", chain.newAddress());
        }
        var trader = new Trader(deployment, 0);
        Order order = trader.order(1_000_000, channel.currency(), simulator.method());
        simulator.pay(
                trader.shop().api().get("/orders/" + order.orderNo()).json().get("session"));
        if (simulator instanceof ChainSimulator chain) {
            deployment.advance(chain.timeToFinality().plusSeconds(10));
            trader.shop().awaitStatus(order, OrderStatus.PAID);
        } else {
            trader.refund(trader.shop().awaitStatus(order, OrderStatus.PAID), 250_000);
        }
        if (simulator instanceof StripeSimulator stripe) {
            String intent = trader.shop().read(order).channelRef();
            stripe.disputes().open(intent, 100_000).send();
            stripe.disputes().win(intent).send();
            trader.shop().awaitEvent(order, "dispute.won");
        }
        return statements;
    }

    private Statements addAccount(ChannelSimulator simulator, String merchantId) {
        JsonNode account = admin.create(
                "/channel-accounts",
                "{'method': ?, 'mode': 'test', 'merchant_id': ?, 'credentials': ?}",
                simulator.method(),
                merchantId,
                simulator.credentials());
        simulator.setCallbackUrl(account.get("callback_url").asString());
        return new Statements(deployment, account.get("id").asString());
    }
}
