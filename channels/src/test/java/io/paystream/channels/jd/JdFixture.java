package io.paystream.channels.jd;

import static io.paystream.provider.Outcomes.opened;
import static io.paystream.provider.Outcomes.reported;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.money.Money;
import io.paystream.provider.Attempt;
import io.paystream.provider.CallbackOutcome;
import io.paystream.provider.ChannelAccount;
import io.paystream.provider.CreateRequest;
import io.paystream.provider.Mode;
import io.paystream.provider.PaidEvent;
import io.paystream.provider.Payer;
import io.paystream.provider.Payload;
import io.paystream.provider.RawRequest;
import io.paystream.provider.RefundRequest;
import io.paystream.provider.Scene;
import io.paystream.provider.TestClock;
import io.paystream.provider.TestEnvironment;
import io.paystream.provider.TransferFixture;
import io.paystream.simulators.jd.JdSimulator;
import io.paystream.simulators.jd.Trade;
import io.paystream.simulators.jd.Wire;
import io.paystream.simulators.wire.Callback;
import io.paystream.simulators.wire.SimulatorServer;
import io.paystream.simulators.wire.SimulatorServer.Response;
import java.security.KeyPair;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** The provider, pointed at a simulator of its own that sends no callbacks. */
final class JdFixture implements TransferFixture, AutoCloseable {
    static final Money PRICE = Money.of(820, "CNY");
    static final Duration LIFE = Duration.ofMinutes(30);
    static final String CALLBACK_URL = "https://pay.example/api/v2/callback/jd";
    static final KeyPair STRANGERS_KEYS = Wire.newKeys();

    private final TestClock clock = new TestClock();
    private final JdSimulator simulator = JdSimulator.start(clock);
    private final JdProvider provider = providerWith(Map.of());

    JdFixture() {
        simulator.setSendsCallbacks(false);
    }

    JdProvider providerWith(Map<String, String> changes) {
        Map<String, String> settings = new HashMap<>();
        simulator
                .variables()
                .forEach((name, value) -> settings.put(
                        "jd."
                                + name.replace("PAYSTREAM_CHANNELS_JD_", "")
                                        .replace('_', '-')
                                        .toLowerCase(Locale.ROOT),
                        value));
        settings.putAll(changes);
        return (JdProvider) new JdProviderFactory().create(TestEnvironment.withoutDatabase(clock, settings));
    }

    static RawRequest raw(Callback callback) {
        return new RawRequest(callback.headers(), callback.body());
    }

    static RawRequest raw(String message) {
        return new RawRequest(Map.of(), message.getBytes(UTF_8));
    }

    static Payload.Form form(Attempt attempt) {
        return (Payload.Form) attempt.session().payload();
    }

    static String newNumber() {
        return UUID.randomUUID().toString().replace("-", "");
    }

    ChannelAccount accountWith(Map<String, String> changes) {
        Map<String, String> credentials = new HashMap<>(simulator.credentials());
        credentials.remove("statement_key");
        credentials.putAll(changes);
        return new ChannelAccount("acct_jd", Mode.TEST, credentials);
    }

    CreateRequest request(String subject, Scene scene, String returnUrl, String callbackUrl) {
        Instant now = clock.instant();
        return new CreateRequest(
                account(),
                newNumber(),
                PRICE,
                subject,
                scene,
                new Payer(null, "2001:db8:aaaa:bbbb::1", null),
                returnUrl,
                callbackUrl,
                now,
                now.plus(LIFE),
                null);
    }

    Attempt open(CreateRequest request) {
        return new Attempt(request, opened(provider.create(request)));
    }

    Attempt open() {
        return open(request("Tea", Scene.PAGE, null, CALLBACK_URL));
    }

    CallbackOutcome verify(RawRequest callback) {
        return provider.verifyCallback(account(), callback);
    }

    PaidEvent receive() {
        return reported(verify(pay(open())));
    }

    RefundRequest refundOf(PaidEvent receipt, long fen) {
        return new RefundRequest(
                account(),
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

    /** Asks a provider whose channel gives this reply to everything. */
    <T> T askCanned(Response reply, Function<JdProvider, T> question) {
        try (var server = new SimulatorServer(_ -> reply)) {
            return question.apply(
                    providerWith(Map.of("jd.test-api-base", server.url(), "jd.test-file-base", server.url())));
        }
    }

    JdSimulator simulator() {
        return simulator;
    }

    @Override
    public JdProvider provider() {
        return provider;
    }

    @Override
    public TestClock clock() {
        return clock;
    }

    @Override
    public ChannelAccount account() {
        return accountWith(Map.of());
    }

    /** Even the same 3DES key: only the signed merchant number tells the accounts apart. */
    @Override
    public Map<String, String> otherCredentials() {
        return accountWith(Map.of("merchant", "110000000002")).credentials();
    }

    @Override
    public RawRequest pay(Attempt attempt) {
        return raw(simulator.payQuietly(form(attempt).fields()));
    }

    @Override
    public RawRequest pay(Attempt attempt, Money amount) {
        return raw(simulator.payQuietly(form(attempt).fields(), amount.minorUnits()));
    }

    /** Takes the inner document, as {@link #withUnknownField} gives it. */
    @Override
    public RawRequest sign(byte[] body) {
        return raw(Wire.seal(new String(body, UTF_8)));
    }

    @Override
    public RawRequest withoutSignature(byte[] body) {
        return raw(Wire.enclose(unsigned(body)));
    }

    @Override
    public byte[] withUnknownField(byte[] body) {
        return unsigned(body)
                .replace("<tradeNum>", "<novelty><amount>1</amount>龙井 &amp; 🍵</novelty><tradeNum>")
                .getBytes(UTF_8);
    }

    private static String unsigned(byte[] body) {
        return Wire.withoutSign(Wire.disclose(new String(body, UTF_8)));
    }

    @Override
    public void setOutage(boolean outage) {
        simulator.server().setOutage(outage);
    }

    @Override
    public List<Money> moneyOut(String transferNo) {
        return simulator.trades().find(transferNo).stream()
                .filter(trade -> trade.state() == Trade.State.SUCCEEDED)
                .map(trade -> Money.of(trade.fen(), "CNY"))
                .toList();
    }

    @Override
    public void loseReply(String transferNo) {
        simulator.server().loseNextReply(request -> request.uri().getPath().equals("/service/refund"));
    }

    @Override
    public RawRequest failLater(String transferNo) {
        return raw(simulator.finish(transferNo, Trade.State.FAILED));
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
