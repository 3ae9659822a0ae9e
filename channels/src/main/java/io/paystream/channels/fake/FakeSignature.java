package io.paystream.channels.fake;

import io.paystream.provider.RawRequest;
import java.nio.charset.StandardCharsets;
import java.security.InvalidKeyException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The hex HMAC-SHA256 of a body under the account's secret. */
final class FakeSignature {
    static final String HEADER = "X-Fake-Sign";

    private static final String ALGORITHM = "HmacSHA256";
    // Kept per thread, because finding the algorithm costs more than signing a callback.
    private static final ThreadLocal<Mac> MAC = ThreadLocal.withInitial(FakeSignature::newMac);

    private FakeSignature() {}

    static boolean matches(String hexSignature, byte[] body, String secret) {
        byte[] claimed;
        try {
            claimed = HexFormat.of().parseHex(hexSignature);
        } catch (IllegalArgumentException _) {
            return false;
        }
        return MessageDigest.isEqual(sign(body, secret), claimed);
    }

    static RawRequest signed(byte[] body, String secret) {
        return new RawRequest(Map.of(HEADER, HexFormat.of().formatHex(sign(body, secret))), body);
    }

    private static byte[] sign(byte[] body, String secret) {
        Mac mac = MAC.get();
        try {
            mac.init(new SecretKeySpec(secret.getBytes(StandardCharsets.UTF_8), ALGORITHM));
        } catch (InvalidKeyException e) {
            throw new IllegalStateException("HMAC takes a key of any length", e);
        }
        return mac.doFinal(body);
    }

    private static Mac newMac() {
        try {
            return Mac.getInstance(ALGORITHM);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has " + ALGORITHM, e);
        }
    }
}
