package io.paystream.channels.wechat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.wechat.pay.java.core.cipher.RSAPrivacyEncryptor;
import com.wechat.pay.java.core.cipher.RSAVerifier;
import io.paystream.channels.json.UnreadableMessageException;
import java.io.ByteArrayInputStream;
import java.security.PublicKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Instant;

/** One of WeChat's keys: the public key under its id, or a platform certificate's under its serial number. */
record PlatformKey(String serial, PublicKey key, Instant notBefore, Instant notAfter) {
    static final String PUBLIC_KEY_PREFIX = "PUB_KEY_ID_";

    static PlatformKey ofCertificate(String serial, String pem) throws UnreadableMessageException {
        try {
            var certificate = (X509Certificate) CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(pem.getBytes(UTF_8)));
            return new PlatformKey(
                    serial,
                    certificate.getPublicKey(),
                    certificate.getNotBefore().toInstant(),
                    certificate.getNotAfter().toInstant());
        } catch (CertificateException _) {
            throw new UnreadableMessageException("encrypt_certificate", "holds no X.509 certificate");
        }
    }

    void verify(SignedMessage message, Instant now) throws BadSignatureException {
        if (now.isAfter(notAfter)) {
            throw new BadSignatureException("The platform certificate has expired");
        }
        try {
            if (!new RSAVerifier(key, serial).verify(serial, message.signedText(), message.signature())) {
                throw new BadSignatureException(
                        "The signature is wrong", serial.startsWith(PUBLIC_KEY_PREFIX) ? Credentials.PUBLIC_KEY : null);
            }
        } catch (IllegalArgumentException _) {
            throw new BadSignatureException("The signature is not Base64");
        }
    }

    /** The SDK's encryptor is not thread-safe, so each use has its own. */
    String encrypt(String text) {
        return new RSAPrivacyEncryptor(key, serial).encrypt(text);
    }
}
