package io.paystream.simulators.wechat;

import io.paystream.simulators.ChannelSimulator;
import io.paystream.simulators.wire.Callback;
import io.paystream.simulators.wire.SimulatorServer;
import io.paystream.simulators.wire.SimulatorServer.Request;
import io.paystream.simulators.wire.SimulatorServer.Response;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** WeChat Pay on a loopback port. It starts with one merchant, whom {@link #credentials()} describes. */
public final class WechatSimulator implements ChannelSimulator {
    private record CannedReply(Predicate<Request> which, Response response) {}

    private final Clock clock;
    private final List<SimulatedMerchant> merchants = new CopyOnWriteArrayList<>();
    private final Queue<CannedReply> canned = new ConcurrentLinkedQueue<>();
    private final Api api;
    private final Cashier cashier;
    private final WebAuthorization authorization;
    private final SimulatorServer server;

    private WechatSimulator(Clock clock) {
        this.clock = clock;
        api = new Api(merchants, clock);
        cashier = new Cashier(merchants);
        authorization = new WebAuthorization(merchants, clock);
        server = new SimulatorServer(this::handle);
    }

    public static WechatSimulator start(Clock clock) {
        return start(clock, KeyMode.CERTIFICATES);
    }

    public static WechatSimulator start(Clock clock, KeyMode keyMode) {
        var simulator = new WechatSimulator(clock);
        simulator.addMerchant(keyMode);
        return simulator;
    }

    /** Another merchant, with keys and records of its own. */
    public synchronized SimulatedMerchant addMerchant(KeyMode keyMode) {
        var merchant = new SimulatedMerchant(merchants.size(), keyMode, server.url(), clock);
        merchants.add(merchant);
        return merchant;
    }

    public SimulatedMerchant merchant() {
        return merchants.getFirst();
    }

    /** For its address, and for outages and lost or held replies. */
    public SimulatorServer server() {
        return server;
    }

    /** Gives this in answer to the next such request, which is not executed. {@link Platform#reply} signs one. */
    public void answerNext(Predicate<Request> which, Response response) {
        canned.add(new CannedReply(which, response));
    }

    @Override
    public String method() {
        return "wechat";
    }

    @Override
    public Map<String, String> variables() {
        return Map.of(
                "PAYSTREAM_CHANNELS_WECHAT_TEST_API_BASE", server.url(),
                "PAYSTREAM_CHANNELS_WECHAT_TEST_AUTHORIZE_BASE", server.url(),
                "PAYSTREAM_CHANNELS_WECHAT_TEST_TOKEN_BASE", server.url());
    }

    @Override
    public Map<String, String> credentials() {
        return merchant().credentials();
    }

    @Override
    public void pay(JsonNode session) {
        payQuietly(session).sendInBackground();
    }

    /** As {@link #pay}, but the callback is the caller's to send or lose. */
    public Callback payQuietly(JsonNode session) {
        return cashier.pay(session);
    }

    private Response handle(Request request) {
        for (CannedReply reply : canned.toArray(CannedReply[]::new)) {
            if (reply.which().test(request) && canned.remove(reply)) {
                return reply.response();
            }
        }
        return switch (request.uri().getPath()) {
            case Cashier.PAGE -> cashier.page(request);
            case WebAuthorization.AUTHORIZE -> authorization.authorize(request);
            case WebAuthorization.EXCHANGE -> authorization.exchange(request);
            default -> api.handle(request);
        };
    }

    @Override
    public void close() {
        server.close();
    }
}
