package io.paystream.channels.wechat;

import com.wechat.pay.java.core.cipher.RSASigner;
import io.paystream.channels.keys.KeyFiles;
import io.paystream.provider.ChannelAccount;
import io.paystream.provider.InvalidAccountException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.HexFormat;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x500.style.IETFUtils;
import org.bouncycastle.util.BigIntegers;

/** The merchant's API certificate and its key, which sign all that we send. */
final class MerchantCertificate {
    private static final String SCHEME = "WECHATPAY2-SHA256-RSA2048";

    private final String mchId;
    private final PrivateKey key;
    private final X509Certificate certificate;
    private final String serial;
    private final RSASigner signer;

    private MerchantCertificate(String mchId, PrivateKey key, X509Certificate certificate) {
        this.mchId = mchId;
        this.key = key;
        this.certificate = certificate;
        // In whole bytes, as WeChat shows it: a leading zero stays.
        this.serial = HexFormat.of()
                .withUpperCase()
                .formatHex(BigIntegers.asUnsignedByteArray(certificate.getSerialNumber()));
        this.signer = new RSASigner(serial, key);
    }

    static MerchantCertificate of(ChannelAccount account, String mchId) {
        // WeChat's tool locks the PKCS#12 file with the merchant number.
        KeyFiles.Identity identity = KeyFiles.identity(account, Credentials.PRIVATE_KEY, Credentials.MCH_ID);
        X509Certificate certificate = identity.certificate();
        if (certificate == null || Credentials.has(account, Credentials.CERTIFICATE)) {
            certificate =
                    KeyFiles.certificates(account, Credentials.CERTIFICATE).getFirst();
            if (!KeyFiles.arePair(identity.key(), KeyFiles.publicKey(account, Credentials.CERTIFICATE))) {
                throw new InvalidAccountException(
                        Credentials.CERTIFICATE,
                        "is not that of private_key. Give the apiclient_cert.pem that came with the key, not a"
                                + " platform certificate");
            }
        }
        X500Name subject =
                X500Name.getInstance(certificate.getSubjectX500Principal().getEncoded());
        boolean anothers = Stream.of(subject.getRDNs(BCStyle.CN))
                .map(name -> IETFUtils.valueToString(name.getFirst().getValue()))
                .anyMatch(name -> name.matches("\\d+") && !name.equals(mchId));
        if (anothers) {
            throw new InvalidAccountException(
                    Credentials.MCH_ID, "is not the merchant number that the certificate was issued to");
        }
        return new MerchantCertificate(mchId, identity.key(), certificate);
    }

    /** Only for an account that is being saved: one whose certificate has run out can still take callbacks. */
    void checkInForceAt(Instant now) {
        Instant end = certificate.getNotAfter().toInstant();
        if (end.isBefore(now)) {
            throw new InvalidAccountException(
                    Credentials.CERTIFICATE, "expired at " + end + ". Apply for a new one on the merchant platform");
        }
    }

    boolean isPairedWith(PublicKey publicKey) {
        return KeyFiles.arePair(key, publicKey);
    }

    /** Signs lines that each end in a line feed, as all of WeChat's signatures do. */
    String sign(String... lines) {
        return signer.sign(String.join("\n", lines) + "\n").getSign();
    }

    /** Not the SDK's Credential, which reads the system's clock and logs each request with its signature. */
    String authorization(String method, HttpUrl url, String body, Instant now, String nonce) {
        String target = url.encodedPath() + (url.encodedQuery() == null ? "" : "?" + url.encodedQuery());
        String time = Long.toString(now.getEpochSecond());
        return "%s mchid=\"%s\",nonce_str=\"%s\",timestamp=\"%s\",serial_no=\"%s\",signature=\"%s\""
                .formatted(SCHEME, mchId, nonce, time, serial, sign(method, target, time, nonce, body));
    }
}
