package io.paystream.channels.alipay;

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
import io.paystream.provider.PayoutRequest;
import io.paystream.provider.RawRequest;
import io.paystream.provider.Recipient;
import io.paystream.provider.RefundRequest;
import io.paystream.provider.Scene;
import io.paystream.provider.TestClock;
import io.paystream.provider.TestEnvironment;
import io.paystream.provider.TransferFixture;
import io.paystream.simulators.alipay.AlipaySimulator;
import io.paystream.simulators.wire.Callback;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The provider, pointed at a simulator of its own. */
final class AlipayFixture implements TransferFixture, AutoCloseable {
    static final Money PRICE = Money.of(820, "CNY");
    static final Recipient RECIPIENT = new Recipient("收款人", "payee@example.com", null);

    enum KeyMode {
        KEY,
        CERTIFICATE
    }

    private final TestClock clock = new TestClock();
    private final AlipaySimulator simulator = AlipaySimulator.start(clock);
    private final AlipayProvider provider = providerAt(simulator.server().url(), clock);
    private final KeyMode keyMode;

    AlipayFixture(KeyMode keyMode) {
        this.keyMode = keyMode;
    }

    static AlipayProvider providerAt(String url, Clock clock) {
        return (AlipayProvider) new AlipayProviderFactory()
                .create(TestEnvironment.withoutDatabase(clock, Map.of("alipay.test-api-base", url)));
    }

    /** What the payer gets to see. */
    static String shown(Attempt attempt) {
        Payload payload = attempt.session().payload();
        if (payload instanceof Payload.Sdk sdk) {
            return sdk.parameters().get("order_string");
        }
        return payload instanceof Payload.Qr qr ? qr.content() : ((Payload.Redirect) payload).url();
    }

    static RawRequest request(Callback callback) {
        return new RawRequest(callback.headers(), callback.body());
    }

    static Map<String, String> fields(String form) {
        Map<String, String> fields = new TreeMap<>();
        for (String pair : form.substring(form.indexOf('?') + 1).split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2) {
                fields.put(parts[0], URLDecoder.decode(parts[1], UTF_8));
            }
        }
        return fields;
    }

    /** A notice with these fields, as Alipay would sign it in that charset. */
    static RawRequest signed(Map<String, String> fields, Charset charset) {
        Map<String, String> all = new TreeMap<>(fields);
        all.keySet().removeAll(Set.of("sign", "sign_type"));
        all.put("sign", AlipaySimulator.signature(Rsa2.content(all).getBytes(charset)));
        all.put("sign_type", "RSA2");
        String form = all.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), charset))
                .collect(Collectors.joining("&"));
        return new RawRequest(Map.of(), form.getBytes(UTF_8));
    }

    static String newNumber() {
        return UUID.randomUUID().toString().replace("-", "");
    }

    CreateRequest order(Scene scene, Money amount, String subject, Duration life, String ownUrl) {
        Instant now = clock.instant();
        return new CreateRequest(
                account(),
                newNumber(),
                amount,
                subject,
                scene,
                Payer.UNKNOWN,
                ownUrl + "/thanks?order=1",
                ownUrl + "/callback",
                now,
                now.plus(life),
                null);
    }

    CreateRequest order(Scene scene, String subject, Duration life) {
        return order(scene, PRICE, subject, life, "https://pay.example");
    }

    CreateRequest order(Scene scene) {
        return order(scene, "Tea", Duration.ofMinutes(30));
    }

    Attempt open(CreateRequest request) {
        return new Attempt(request, opened(provider.create(request)));
    }

    Attempt open() {
        return open(order(Scene.PAGE));
    }

    CallbackOutcome verify(RawRequest callback) {
        return provider.verifyCallback(account(), callback);
    }

    PaidEvent receive(Attempt attempt) {
        return reported(verify(pay(attempt)));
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
                "https://pay.example/callback",
                clock.instant());
    }

    PayoutRequest payout(ChannelAccount from, Recipient to, long fen) {
        return new PayoutRequest(
                from, newNumber(), to, Money.of(fen, "CNY"), null, "https://pay.example/callback", clock.instant());
    }

    /** The account with these names and values changed. */
    ChannelAccount accountWith(String... changes) {
        Map<String, String> credentials = new HashMap<>(account().credentials());
        for (int i = 0; i < changes.length; i += 2) {
            credentials.put(changes[i], changes[i + 1]);
        }
        return new ChannelAccount("changed", Mode.TEST, credentials);
    }

    AlipaySimulator simulator() {
        return simulator;
    }

    @Override
    public AlipayProvider provider() {
        return provider;
    }

    @Override
    public TestClock clock() {
        return clock;
    }

    @Override
    public ChannelAccount account() {
        return new ChannelAccount(
                "acct_alipay",
                Mode.TEST,
                keyMode == KeyMode.KEY ? simulator.keyModeCredentials() : simulator.credentials());
    }

    @Override
    public Map<String, String> otherCredentials() {
        return keyMode == KeyMode.KEY ? simulator.credentials() : simulator.keyModeCredentials();
    }

    @Override
    public void visit(Attempt attempt) {
        simulator.visit(shown(attempt));
    }

    @Override
    public RawRequest pay(Attempt attempt) {
        return request(simulator.payQuietly(shown(attempt)));
    }

    @Override
    public RawRequest pay(Attempt attempt, Money amount) {
        return request(simulator.payQuietly(shown(attempt), amount.minorUnits()));
    }

    @Override
    public RawRequest sign(byte[] body) {
        try {
            return signed(fields(new String(body, UTF_8)), UTF_8);
        } catch (IllegalArgumentException _) {
            return signed(Map.of("subject", new String(body, UTF_8)), UTF_8);
        }
    }

    @Override
    public RawRequest withoutSignature(byte[] body) {
        return new RawRequest(
                Map.of(),
                new String(body, UTF_8).replaceFirst("&sign=[^&]*", "").getBytes(UTF_8));
    }

    @Override
    public byte[] withUnknownField(byte[] body) {
        return (new String(body, UTF_8) + "&novelty=%5B1%5D").getBytes(UTF_8);
    }

    @Override
    public void setOutage(boolean outage) {
        simulator.server().setOutage(outage);
    }

    @Override
    public List<Money> moneyOut(String transferNo) {
        Stream<Long> refunded = simulator.refunds().stream()
                .filter(refund -> refund.outRequestNo().equals(transferNo))
                .map(AlipaySimulator.Refund::fen);
        Stream<Long> paidOut = simulator.payouts().stream()
                .filter(payout ->
                        payout.outBizNo().equals(transferNo) && payout.status().equals("SUCCESS"))
                .map(AlipaySimulator.Payout::fen);
        return Stream.concat(refunded, paidOut).map(fen -> Money.of(fen, "CNY")).toList();
    }

    @Override
    public void loseReply(String transferNo) {
        simulator.server().loseNextReply(request -> request.text().contains(transferNo));
    }

    @Override
    public RawRequest failLater(String transferNo) {
        return request(simulator.changePayout(transferNo, "REFUND"));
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
