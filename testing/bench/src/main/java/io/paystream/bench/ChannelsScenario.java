package io.paystream.bench;

import io.paystream.bench.http.Request;
import io.paystream.simulators.ChannelSimulator;
import io.paystream.simulators.stripe.SignedEvent;
import io.paystream.simulators.stripe.StripeSimulator;
import io.paystream.simulators.usdt.ChainSimulator;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Makes whole payments through each channel. Its simulator runs in this process, so the channel's CPU counts too. */
final class ChannelsScenario {
    private final Shop shop;
    private final Target target;
    private final List<ChannelSimulator> channels;
    private final Options options;
    private final Report report;
    private final Audit audit;

    ChannelsScenario(
            Shop shop, Target target, List<ChannelSimulator> channels, Options options, Report report, Audit audit) {
        this.shop = shop;
        this.target = target;
        this.channels = channels;
        this.options = options;
        this.report = report;
        this.audit = audit;
    }

    void run() {
        channels.forEach(this::measure);
    }

    private void measure(ChannelSimulator channel) {
        String name = "Whole payments, " + channel.method();
        if (channel instanceof ChainSimulator) {
            shareAddresses(channel);
        }
        var load = new PaymentLoad(shop, options, report, () -> startPayment(channel));
        // Each adapter's code is cold, however warm the rest is.
        Duration warmUp = options.warmUp().dividedBy(channels.size());
        report.progress("Warming " + channel.method() + " up for " + Report.seconds(warmUp));
        load.keepUp(warmUp);
        List<Double> rates = load.measure(name);
        boolean counts = !load.cannotCount();
        load.drain();
        audit.requireClean(channel.method(), shop);
        if (counts && channel instanceof ChainSimulator) {
            report.plainRate(name, rates, "bounded by the unfinished limit, since each waits for finality and a scan");
        } else if (counts) {
            report.rate(name, rates);
        }
    }

    /** No pool has an address for each payment of a run. */
    private void shareAddresses(ChannelSimulator chain) {
        JsonNode accounts = shop.admin.call(shop.admin.api.get("/admin/channel-accounts?method=" + chain.method()));
        String path = "/admin/channel-accounts/" + Admin.required(accounts.at("/data/0"), "id");
        shop.admin.call(shop.admin.api.send("PATCH", path, "{\"chain\":{\"unique_amounts\":true}}"));
    }

    private void startPayment(ChannelSimulator channel) {
        int payment = shop.tally.start();
        // A PaymentIntent is one call and one event, where a Checkout Session brings two events.
        String scene = channel instanceof StripeSimulator ? ",\"scene\":\"app\"" : "";
        Request request = shop.api.post(
                "/orders",
                "{\"biz_ref\":\"" + Shop.PAYMENT_PREFIX + payment + "\",\"amount_minor\":1000,\"currency\":\""
                        + Api.CURRENCY + "\",\"subject\":\"Benchmark\",\"method\":\"" + channel.method() + "\"" + scene
                        + "}");
        shop.connections.send(request, answer -> {
            JsonNode order = JsonMapper.shared().readTree(answer.body());
            if (!order.path("session").isObject()) {
                shop.tally.refusal("no session when " + Admin.describe(request, answer));
                shop.tally.close(payment);
            } else if (channel instanceof StripeSimulator stripe) {
                shop.sendCallback(payment, paidEvent(stripe, order));
            } else {
                // The simulator repeats its callback until it is acknowledged, so a missing webhook counts as lost.
                shop.tally.callbackSent(payment);
                shop.tally.callbackAcknowledged(payment);
                channel.pay(order.path("session"));
            }
        });
    }

    /** It goes over the load generator's own connections, as the fake channel's callbacks do. */
    private Request paidEvent(StripeSimulator stripe, JsonNode order) {
        SignedEvent event = stripe.intents()
                .pay(Admin.required(order.at("/attempts/0"), "provider_ref"))
                .signed();
        String headers =
                "Host: " + target.baseUrl().getRawAuthority() + "\r\nStripe-Signature: " + event.signature() + "\r\n";
        return new Request("POST", shop.api.fullPath("/callback/stripe"), headers, event.body());
    }
}
