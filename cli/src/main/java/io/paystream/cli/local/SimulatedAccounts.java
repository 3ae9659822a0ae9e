package io.paystream.cli.local;

import io.paystream.api.ApiService;
import io.paystream.core.chain.Addresses;
import io.paystream.core.channel.Account;
import io.paystream.core.channel.AccountSettings;
import io.paystream.core.channel.Accounts;
import io.paystream.core.channel.CallbackUrls;
import io.paystream.core.db.Database;
import io.paystream.core.db.Sql;
import io.paystream.provider.Mode;
import io.paystream.simulators.ChannelSimulator;
import io.paystream.simulators.all.Simulators;
import io.paystream.simulators.usdt.ChainSimulator;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives the platform a test account at each simulator, or brings the one from an earlier start up to date. */
final class SimulatedAccounts {
    private static final Map<String, String> CHANNELS = Map.of(
            "alipay", "Alipay",
            "wechat", "WeChat Pay",
            "unionpay", "UnionPay",
            "jd", "JD Pay",
            "stripe", "Stripe",
            "usdt_tron", "TRON",
            "usdt_erc20", "Ethereum");
    private static final int ADDRESSES = 500;
    private static final Map<String, String> USDT_PRICES = Map.of("CNY", "7.20", "USD", "1.00", "EUR", "0.90");
    private static final Duration PRICES_LAST = Duration.ofDays(366);

    private final Database database;
    private final Accounts accounts;
    private final Addresses addresses;
    private final CallbackUrls callbackUrls;
    private final Instant now;

    SimulatedAccounts(Gateway gateway) {
        database = gateway.bean(ApiService.SERVICE, Database.class);
        accounts = gateway.bean(ApiService.SERVICE, Accounts.class);
        addresses = gateway.bean(ApiService.SERVICE, Addresses.class);
        callbackUrls = gateway.bean(ApiService.SERVICE, CallbackUrls.class);
        now = gateway.bean(ApiService.SERVICE, Clock.class).instant();
    }

    /** Takes the ids that an earlier call gave, by method, and gives the present ones. */
    Map<String, String> prepare(Simulators simulators, Map<String, String> earlier) {
        Map<String, String> ids = new HashMap<>();
        database.run(() -> simulators.all().forEach(simulator -> {
            Account account = Optional.ofNullable(earlier.get(simulator.method()))
                    .flatMap(accounts::find)
                    .map(known -> accounts.replaceCredentials(known.id(), simulator.credentials()))
                    .orElseGet(() -> add(simulator));
            simulator.setCallbackUrl(callbackUrls.of(account));
            // A new simulator's chain is empty up to now, so a week of blocks need not be read before the next payment.
            database.sql("update chain_scans set cursor = null, scanned_until = ? where account_id = ?")
                    .params(Sql.at(now), account.id())
                    .update();
            ids.put(simulator.method(), account.id());
        }));
        accounts.forgetCached();
        return ids;
    }

    private Account add(ChannelSimulator simulator) {
        String name = CHANNELS.getOrDefault(simulator.method(), simulator.method()) + " simulator";
        Account account = accounts.add(simulator.method(), Mode.TEST, null, name, simulator.credentials(), now);
        if (simulator instanceof ChainSimulator chain) {
            addresses.add(
                    account, Stream.generate(chain::newAddress).limit(ADDRESSES).toList(), now);
            var rates = new AccountSettings.Rates(USDT_PRICES, now.plus(PRICES_LAST));
            accounts.change(account, name, account.settings().with(rates), now);
        }
        return account;
    }
}
