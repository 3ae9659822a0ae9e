package io.paystream.channels.alipay;

import static io.paystream.channels.alipay.Credentials.ALIPAY_CERTIFICATE;
import static io.paystream.channels.alipay.Credentials.ALIPAY_PUBLIC_KEY;
import static io.paystream.channels.alipay.Credentials.APP_CERTIFICATE;
import static io.paystream.channels.alipay.Credentials.APP_ID;
import static io.paystream.channels.alipay.Credentials.PRIVATE_KEY;
import static io.paystream.channels.alipay.Credentials.PRIVATE_KEY_PASSWORD;
import static io.paystream.channels.alipay.Credentials.QR_PRODUCT_CODE;
import static io.paystream.channels.alipay.Credentials.SELLER_ID;

import io.paystream.channels.keys.KeyFiles;
import io.paystream.provider.ChannelAccount;
import io.paystream.provider.InvalidAccountException;
import io.paystream.provider.Mode;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.interfaces.RSAPrivateKey;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An account with its credentials parsed and checked against each other.
 *
 * @param certificates null in key mode
 * @param transferScene the fields that declare a payout's purpose, if the account has any
 */
record App(
        ChannelAccount account,
        String id,
        String sellerId,
        PrivateKey privateKey,
        PublicKey alipayKey,
        @Nullable Certificates certificates,
        Optional<String> qrProductCode,
        Map<String, Object> transferScene) {
    static final String SELLER_ID_PATTERN = "2088\\d{12}";
    private static final String SANDBOX_ID_PREFIX = "9021";
    private static final int MIN_KEY_BITS = 2048;

    static App of(ChannelAccount account) {
        String id = Credentials.matching(account, APP_ID, "\\d{16}", "16 digits");
        if (id.matches(SELLER_ID_PATTERN)) {
            throw new InvalidAccountException(APP_ID, "is a merchant's PID, which belongs in " + SELLER_ID);
        }
        if (account.mode() == Mode.LIVE && id.startsWith(SANDBOX_ID_PREFIX)) {
            throw new InvalidAccountException(APP_ID, "is a sandbox app's, which only a test account can use");
        }
        String sellerId = Credentials.matching(account, SELLER_ID, SELLER_ID_PATTERN, "16 digits that start with 2088");
        RSAPrivateKey privateKey =
                KeyFiles.identity(account, PRIVATE_KEY, PRIVATE_KEY_PASSWORD).key();
        if (privateKey.getModulus().bitLength() < MIN_KEY_BITS) {
            throw new InvalidAccountException(PRIVATE_KEY, "is too short for RSA2, which takes 2048 bits");
        }
        Certificates certificates = Certificates.areIn(account) ? Certificates.of(account, privateKey) : null;
        Optional<String> qrProductCode = Credentials.optional(account, QR_PRODUCT_CODE)
                .map(_ -> Credentials.matching(account, QR_PRODUCT_CODE, "[A-Z_]+", "capitals and underscores"));
        return new App(
                account,
                id,
                sellerId,
                privateKey,
                alipayKey(account, certificates != null, privateKey),
                certificates,
                qrProductCode,
                Payouts.declaredScene(account));
    }

    private static PublicKey alipayKey(ChannelAccount account, boolean certified, PrivateKey privateKey) {
        if (Credentials.optional(account, ALIPAY_PUBLIC_KEY).isPresent() == certified) {
            throw new InvalidAccountException(
                    ALIPAY_PUBLIC_KEY,
                    certified
                            ? "must be left out when the certificates are given"
                            : "is required, unless " + APP_CERTIFICATE + " and Alipay's two certificates are given");
        }
        String name = certified ? ALIPAY_CERTIFICATE : ALIPAY_PUBLIC_KEY;
        PublicKey key = KeyFiles.publicKey(account, name);
        if (KeyFiles.arePair(key, privateKey)) {
            throw new InvalidAccountException(
                    name, "holds the app's own public key (应用公钥), and must hold Alipay's (支付宝公钥)");
        }
        return key;
    }

    /** Kept apart from parsing, so that an account still reads its callbacks on the day a certificate runs out. */
    void checkExpiry(Instant now) {
        if (certificates != null) {
            certificates.checkExpiry(now);
        }
    }

    boolean isSandboxApp() {
        return id.startsWith(SANDBOX_ID_PREFIX);
    }

    /** The credential that Alipay's signatures are checked with. */
    String alipayKeyName() {
        return certificates == null ? ALIPAY_PUBLIC_KEY : ALIPAY_CERTIFICATE;
    }

    @Override
    public String toString() {
        return "App[" + account.id() + "]";
    }
}
