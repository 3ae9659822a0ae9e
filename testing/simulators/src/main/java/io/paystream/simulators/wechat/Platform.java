package io.paystream.simulators.wechat;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.simulators.wire.Callback;
import io.paystream.simulators.wire.SimulatorServer.Response;
import java.security.KeyPair;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** WeChat's side of one merchant's cryptography. */
public final class Platform {
    private record SigningKey(String serial, KeyPair keys) {}

    private final Contract contract;
    private final KeyMode mode;
    private final Clock clock;
    private final String publicKeyId;
    private final List<Certificate> certificates = new CopyOnWriteArrayList<>();
    private final AtomicInteger rotations = new AtomicInteger();
    private final AtomicInteger downloads = new AtomicInteger();
    private final AtomicLong callbacks = new AtomicLong();
    private final AtomicBoolean probeNext = new AtomicBoolean();

    Platform(Contract contract, KeyMode mode, Clock clock) {
        this.contract = contract;
        this.mode = mode;
        this.clock = clock;
        this.publicKeyId = "PUB_KEY_ID_01" + contract.mchId() + "2024110100000000000001";
        if (mode != KeyMode.PUBLIC_KEY) {
            rotateCertificate();
        }
    }

    /** Issues a certificate, and signs with it from now on. The older ones are still listed. */
    public void rotateCertificate() {
        KeyPair keys = Crypto.keys("platform " + contract.mchId() + " " + rotations.getAndIncrement() % 2);
        certificates.add(0, Certificate.issue("Tenpay.com sign", keys, clock.instant()));
    }

    /** Stops listing all but the newest certificate. */
    public void revokeOlderCertificates() {
        Certificate newest = certificates.getFirst();
        certificates.removeIf(certificate -> !certificate.equals(newest));
    }

    /** How often the merchant has asked for the certificates. */
    public int certificateDownloads() {
        return downloads.get();
    }

    /** Gives the next reply or callback a wrong signature, as WeChat does now and then to see whether we check. */
    public void probeNext() {
        probeNext.set(true);
    }

    /** Seals and signs any content as a notification. */
    public Callback notification(String url, String eventType, String content) {
        String kind = eventType.substring(0, eventType.indexOf('.')).toLowerCase(Locale.ROOT);
        ObjectNode envelope = Wire.object()
                .put("id", UUID.randomUUID().toString())
                .put("create_time", Wire.time(clock.instant()))
                .put("resource_type", "encrypt-resource")
                .put("event_type", eventType)
                .put("summary", "通知");
        envelope.set("resource", Crypto.seal(contract.apiV3Key(), kind, content).put("original_type", kind));
        return callback(url, envelope.toString().getBytes(UTF_8));
    }

    /** Signs any bytes as a callback. */
    public Callback callback(String url, byte[] body) {
        return new Callback(url, headers(keyFor(callbacks.getAndIncrement() % 2 == 1), body), body);
    }

    /** Signs any text as a reply. */
    public Response reply(int status, String body) {
        return reply(status, body, null);
    }

    Response reply(int status, String body, @Nullable String askedSerial) {
        byte[] bytes = body.getBytes(UTF_8);
        return new Response(status, headers(keyFor(publicKeyId.equals(askedSerial)), bytes), bytes);
    }

    ObjectNode listCertificates() {
        downloads.incrementAndGet();
        if (certificates.isEmpty()) {
            throw new ApiError(404, "RESOURCE_NOT_EXISTS", "无可用的平台证书");
        }
        ObjectNode list = Wire.object();
        var data = list.putArray("data");
        for (Certificate certificate : certificates) {
            data.addObject()
                    .put("serial_no", certificate.serial())
                    .put("effective_time", Wire.time(certificate.notBefore()))
                    .put("expire_time", Wire.time(certificate.notAfter()))
                    .set("encrypt_certificate", Crypto.seal(contract.apiV3Key(), "certificate", certificate.pem()));
        }
        return list;
    }

    String decrypt(@Nullable String serial, String ciphertext) {
        Stream<SigningKey> publicKey = mode == KeyMode.CERTIFICATES ? Stream.empty() : Stream.of(publicKey());
        return Stream.concat(publicKey, certificates.stream().map(Platform::keyOf))
                .filter(key -> key.serial().equals(serial))
                .findAny()
                .flatMap(key -> Crypto.decrypt(key.keys().getPrivate(), ciphertext))
                .orElseThrow(() -> ApiError.parameter("Wechatpay-Serial", "does not name the key that encrypted"));
    }

    Map<String, String> publicKeyCredentials() {
        return mode == KeyMode.CERTIFICATES
                ? Map.of()
                : Map.of(
                        "public_key_id",
                        publicKeyId,
                        "public_key",
                        Crypto.pem("PUBLIC KEY", publicKey().keys().getPublic().getEncoded()));
    }

    private SigningKey keyFor(boolean publicKeyIfMigrating) {
        return mode == KeyMode.PUBLIC_KEY || (mode == KeyMode.MIGRATING && publicKeyIfMigrating)
                ? publicKey()
                : keyOf(certificates.getFirst());
    }

    private SigningKey publicKey() {
        return new SigningKey(publicKeyId, Crypto.keys("public key " + contract.mchId()));
    }

    private static SigningKey keyOf(Certificate certificate) {
        return new SigningKey(certificate.serial(), certificate.keys());
    }

    private Map<String, String> headers(SigningKey key, byte[] body) {
        String time = Long.toString(clock.instant().getEpochSecond());
        String nonce = Crypto.randomHex(16);
        String signature = Crypto.sign(key.keys().getPrivate(), time.getBytes(UTF_8), nonce.getBytes(UTF_8), body);
        return Map.of(
                "Content-Type",
                "application/json; charset=utf-8",
                "Wechatpay-Timestamp",
                time,
                "Wechatpay-Nonce",
                nonce,
                "Wechatpay-Serial",
                key.serial(),
                "Wechatpay-Signature-Type",
                "WECHATPAY2-SHA256-RSA2048",
                "Wechatpay-Signature",
                probeNext.getAndSet(false) ? "WECHATPAY/SIGNTEST/" + signature : signature);
    }
}
