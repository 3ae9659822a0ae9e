package io.paystream.simulators.alipay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** The keys and certificates of both sides. They are slow to make, so all simulators in a JVM share them. */
final class Keys {
    static final KeyPair APP = generate("RSA", 2048);
    static final KeyPair ALIPAY = generate("RSA", 2048);

    private static final String ISSUER = "CN=Simulated Root R1,OU=Certification Authority,O=Simulator,C=CN";
    private static final String SHA256_RSA = "SHA256withRSA";
    private static final long APP_SERIAL = 20_240_001;
    private static final long ALIPAY_SERIAL = 20_240_002;
    private static final String OLD_ISSUER = "CN=Simulated Root G3,O=Simulator,C=CN";

    static final String APP_SN = sn(ISSUER, APP_SERIAL);
    static final String ALIPAY_SN = sn(ISSUER, ALIPAY_SERIAL);
    static final String ROOT_SN = sn(ISSUER, 1) + "_" + sn(OLD_ISSUER, 3);

    /** Like the real bundle, it mixes RSA roots with one that does not count towards its SN. */
    static final String ROOTS = ellipticRoot()
            + certificate(ISSUER, 1, ISSUER, ALIPAY.getPublic())
            + pem(OLD_ISSUER, 3, OLD_ISSUER, ALIPAY.getPublic(), "SHA1withRSA", ALIPAY.getPrivate());

    static final String ALIPAY_CERTIFICATE =
            certificate(ISSUER, ALIPAY_SERIAL, "CN=Simulated Alipay", ALIPAY.getPublic());

    private Keys() {}

    static String appCertificate(String sellerId, String appId) {
        return certificate(ISSUER, APP_SERIAL, "CN=" + sellerId + "-" + appId + ",OU=Alipay,C=CN", APP.getPublic());
    }

    static String sign(byte[] content) {
        try {
            Signature signer = Signature.getInstance(SHA256_RSA);
            signer.initSign(ALIPAY.getPrivate());
            signer.update(content);
            return Base64.getEncoder().encodeToString(signer.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    static boolean isSignedByApp(String content, String sign) {
        try {
            Signature verifier = Signature.getInstance(SHA256_RSA);
            verifier.initVerify(APP.getPublic());
            verifier.update(content.getBytes(UTF_8));
            return verifier.verify(Base64.getDecoder().decode(sign));
        } catch (GeneralSecurityException | IllegalArgumentException _) {
            return false;
        }
    }

    private static String sn(String issuer, long serial) {
        try {
            return "%032x"
                    .formatted(new BigInteger(
                            1, MessageDigest.getInstance("MD5").digest((issuer + serial).getBytes(UTF_8))));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String ellipticRoot() {
        KeyPair keys = generate("EC", 256);
        String name = "CN=Simulated Root E1,O=Simulator,C=CN";
        return pem(name, 2, name, keys.getPublic(), "SHA256withECDSA", keys.getPrivate());
    }

    /** The root shares Alipay's key pair, which saves making a third. */
    private static String certificate(String issuer, long serial, String subject, PublicKey key) {
        return pem(issuer, serial, subject, key, SHA256_RSA, ALIPAY.getPrivate());
    }

    private static String pem(
            String issuer, long serial, String subject, PublicKey key, String algorithm, PrivateKey signer) {
        try {
            byte[] der = new JcaX509v3CertificateBuilder(
                            new X500Principal(issuer),
                            BigInteger.valueOf(serial),
                            Date.from(Instant.parse("2020-01-01T00:00:00Z")),
                            Date.from(Instant.parse("2100-01-01T00:00:00Z")),
                            new X500Principal(subject),
                            key)
                    .build(new JcaContentSignerBuilder(algorithm).build(signer))
                    .getEncoded();
            return "-----BEGIN CERTIFICATE-----\n"
                    + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der)
                    + "\n-----END CERTIFICATE-----\n";
        } catch (IOException | OperatorCreationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static KeyPair generate(String algorithm, int bits) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
            generator.initialize(bits);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
