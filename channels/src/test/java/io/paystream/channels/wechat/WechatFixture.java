package io.paystream.channels.wechat;

import static io.paystream.provider.Outcomes.opened;
import static io.paystream.provider.Outcomes.reported;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.channels.JsonMutations;
import io.paystream.money.Money;
import io.paystream.provider.Attempt;
import io.paystream.provider.CallbackOutcome;
import io.paystream.provider.ChannelAccount;
import io.paystream.provider.CreateRequest;
import io.paystream.provider.Mode;
import io.paystream.provider.PaidEvent;
import io.paystream.provider.Payer;
import io.paystream.provider.PaymentProvider;
import io.paystream.provider.PayoutRequest;
import io.paystream.provider.RawRequest;
import io.paystream.provider.Recipient;
import io.paystream.provider.RefundRequest;
import io.paystream.provider.Scene;
import io.paystream.provider.Session;
import io.paystream.provider.TestClock;
import io.paystream.provider.TestEnvironment;
import io.paystream.provider.TransferFixture;
import io.paystream.simulators.wechat.KeyMode;
import io.paystream.simulators.wechat.Refunds;
import io.paystream.simulators.wechat.SimulatedMerchant;
import io.paystream.simulators.wechat.Transfers;
import io.paystream.simulators.wechat.WechatSimulator;
import io.paystream.simulators.wire.Callback;
import io.paystream.simulators.wire.SimulatorServer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The provider, pointed at a simulator of its own. Callbacks are handed to it, and never sent. */
final class WechatFixture implements TransferFixture, AutoCloseable {
    static final Money PRICE = Money.of(820, "CNY");
    static final String OPENID = "oSimulatedPayer0000000000001";
    static final Payer PAYER = new Payer(OPENID, "203.0.113.7", null);
    static final Recipient RECIPIENT = new Recipient("收款人", OPENID, null);
    static final String CALLBACK_URL = "https://pay.example/api/v2/callback/wechat";

    private static final Set<String> OPTIONAL = Set.of("mobile_app_id", "app_secret");

    final TestClock clock = new TestClock();
    final WechatSimulator simulator;
    final SimulatedMerchant merchant;
    final WechatProvider provider;
    private final KeyMode keyMode;
    private ChannelAccount account;

    WechatFixture(KeyMode keyMode) {
        this.keyMode = keyMode;
        simulator = WechatSimulator.start(clock, keyMode);
        merchant = simulator.merchant();
        provider = (WechatProvider) new WechatProviderFactory().create(environment());
        Map<String, String> credentials = new HashMap<>(simulator.credentials());
        credentials.keySet().removeAll(OPTIONAL);
        account = new ChannelAccount("acct_wechat", Mode.TEST, credentials);
    }

    TestEnvironment environment() {
        Map<String, String> settings = new HashMap<>();
        simulator.variables().forEach((variable, url) -> {
            String name = variable.substring("PAYSTREAM_CHANNELS_WECHAT_".length());
            settings.put("wechat." + name.toLowerCase(Locale.ROOT).replace('_', '-'), url);
        });
        return TestEnvironment.withoutDatabase(clock, settings);
    }

    /** Changes one credential of the account, or takes it away. */
    void set(String name, String value) {
        Map<String, String> credentials = new HashMap<>(account.credentials());
        credentials.compute(name, (_, _) -> value);
        account = new ChannelAccount(account.id(), account.mode(), credentials);
    }

    static String newNumber() {
        return UUID.randomUUID().toString().replace("-", "");
    }

    static RawRequest received(Callback callback) {
        return new RawRequest(callback.headers(), callback.body());
    }

    static Predicate<SimulatorServer.Request> to(String method, String pathPart) {
        return request ->
                request.method().equals(method) && request.uri().getPath().contains(pathPart);
    }

    /** As the API shows it. */
    static JsonNode shown(Session session) {
        ObjectNode json = JsonMapper.shared().createObjectNode();
        json.put("render_type", session.renderType().name().toLowerCase(Locale.ROOT));
        return json.set("payload", JsonMapper.shared().valueToTree(session.payload()));
    }

    CreateRequest request(Scene scene, String subject, Duration life, String callbackUrl) {
        Instant now = clock.instant();
        String returnUrl = "https://shop.example/thanks?order=1&via=h5";
        return new CreateRequest(
                account, newNumber(), PRICE, subject, scene, PAYER, returnUrl, callbackUrl, now, now.plus(life), null);
    }

    CreateRequest request(Scene scene) {
        return request(scene, "Tea", Duration.ofMinutes(30), CALLBACK_URL);
    }

    Attempt open(CreateRequest request) {
        return new Attempt(request, opened(provider.create(request)));
    }

    Attempt open() {
        return open(request(Scene.QR));
    }

    CallbackOutcome verify(RawRequest callback) {
        return provider.verifyCallback(account, callback);
    }

    PaidEvent receive() {
        return reported(verify(pay(open())));
    }

    RefundRequest refundOf(PaidEvent receipt, long fen) {
        return new RefundRequest(
                account,
                newNumber(),
                receipt.attemptNo(),
                receipt.providerRef(),
                receipt.receiptId(),
                receipt.amount(),
                receipt.paidAt(),
                Money.of(fen, "CNY"),
                null,
                CALLBACK_URL,
                clock.instant());
    }

    PayoutRequest payout(Recipient recipient, long fen) {
        return new PayoutRequest(
                account, newNumber(), recipient, Money.of(fen, "CNY"), null, CALLBACK_URL, clock.instant());
    }

    /** Has WeChat give this signed reply to the next such request. */
    void answerNext(Predicate<SimulatorServer.Request> which, int status, String body) {
        simulator.answerNext(which, merchant.platform().reply(status, body));
    }

    void refuseNext(Predicate<SimulatorServer.Request> which, int status, String code) {
        answerNext(which, status, error(code));
    }

    static String error(String code) {
        return "{\"code\":\"" + code + "\",\"message\":\"不行\"}";
    }

    @Override
    public PaymentProvider provider() {
        return provider;
    }

    @Override
    public Clock clock() {
        return clock;
    }

    @Override
    public ChannelAccount account() {
        return account;
    }

    @Override
    public Map<String, String> otherCredentials() {
        return simulator.addMerchant(keyMode).credentials();
    }

    @Override
    public RawRequest pay(Attempt attempt) {
        return received(simulator.payQuietly(shown(attempt.session())));
    }

    @Override
    public RawRequest pay(Attempt attempt, Money amount) {
        return received(merchant.orders().pay(attempt.request().attemptNo(), amount.minorUnits()));
    }

    @Override
    public RawRequest sign(byte[] body) {
        return received(merchant.platform().callback(CALLBACK_URL, body));
    }

    @Override
    public byte[] withUnknownField(byte[] body) {
        return JsonMutations.with(new String(body, UTF_8), "/resource/novelty", "{\"a\":[1.5,null]}")
                .getBytes(UTF_8);
    }

    @Override
    public void setOutage(boolean outage) {
        simulator.server().setOutage(outage);
    }

    @Override
    public List<Money> moneyOut(String transferNo) {
        Optional<Long> refunded = merchant.refunds()
                .find(transferNo)
                .filter(refund -> refund.status() != Refunds.Status.CLOSED)
                .map(Refunds.Refund::amount);
        Optional<Long> transferred = merchant.transfers()
                .find(transferNo)
                .filter(bill -> bill.state() == Transfers.State.SUCCESS)
                .map(bill -> bill.terms().amount());
        return Stream.concat(refunded.stream(), transferred.stream())
                .map(fen -> Money.of(fen, "CNY"))
                .toList();
    }

    @Override
    public void loseReply(String transferNo) {
        simulator.server().loseNextReply(request -> request.text().contains(transferNo));
    }

    @Override
    public RawRequest failLater(String transferNo) {
        return received(
                merchant.refunds().find(transferNo).isPresent()
                        ? merchant.refunds().finish(transferNo, Refunds.Status.CLOSED)
                        : merchant.transfers().finish(transferNo, Transfers.State.FAIL));
    }

    @Override
    public void advance(Duration duration) {
        clock.advance(duration);
    }

    @Override
    public void close() {
        simulator.close();
    }
}
