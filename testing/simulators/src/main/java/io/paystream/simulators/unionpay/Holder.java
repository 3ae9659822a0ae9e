package io.paystream.simulators.unionpay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.HexFormat;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import javax.crypto.Cipher;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.X500NameBuilder;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A key and its certificate. Tests make their own to forge with. */
public record Holder(KeyPair keys, X509Certificate certificate) {
    private static final Instant EARLY = Instant.parse("2000-01-01T00:00:00Z");
    private static final Instant LATE = Instant.parse("2100-01-01T00:00:00Z");
    private static final AtomicLong SERIALS = new AtomicLong(69_000_000_000L);

    public static KeyPair newKeys(int bits) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(bits);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public static Holder root(String commonName, KeyPair keys) {
        return certify(name(commonName), keys.getPrivate(), commonName, keys, true, LATE);
    }

    public Holder issueAuthority(String commonName, KeyPair subjectKeys, Instant until) {
        return certify(subject(), keys.getPrivate(), commonName, subjectKeys, true, until);
    }

    public Holder issueAuthority(String commonName, KeyPair subjectKeys) {
        return issueAuthority(commonName, subjectKeys, LATE);
    }

    public Holder issue(String commonName, KeyPair subjectKeys, Instant until) {
        return certify(subject(), keys.getPrivate(), commonName, subjectKeys, false, until);
    }

    public Holder issue(String commonName, KeyPair subjectKeys) {
        return issue(commonName, subjectKeys, LATE);
    }

    /** With CRLFs and none at the end, as UnionPay embeds it. */
    public String pem() {
        try {
            return armour("CERTIFICATE", certificate.getEncoded());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public String privateKeyPem() {
        return armour("PRIVATE KEY", keys.getPrivate().getEncoded());
    }

    /** These fields with this certificate and a signature, in place of any that they had. */
    public SortedMap<String, String> sign(Map<String, String> fields) {
        SortedMap<String, String> message = new TreeMap<>(fields);
        message.put("signPubKeyCert", pem());
        try {
            Signature rsa = Signature.getInstance("SHA256withRSA");
            rsa.initSign(keys.getPrivate());
            rsa.update(hexOfHash(message));
            message.put("signature", Base64.getEncoder().encodeToString(rsa.sign()));
            return message;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    String certId() {
        return certificate.getSerialNumber().toString(10);
    }

    boolean hasSigned(Map<String, String> request) {
        try {
            Signature rsa = Signature.getInstance("SHA256withRSA");
            rsa.initVerify(keys.getPublic());
            rsa.update(hexOfHash(request));
            return certId().equals(request.get("certId"))
                    && rsa.verify(Base64.getDecoder().decode(request.getOrDefault("signature", "")));
        } catch (GeneralSecurityException | IllegalArgumentException _) {
            return false;
        }
    }

    /** Empty if it was encrypted for somebody else. */
    String decrypt(String base64) {
        try {
            Cipher rsa = Cipher.getInstance("RSA/ECB/PKCS1Padding");
            rsa.init(Cipher.DECRYPT_MODE, keys.getPrivate());
            return new String(rsa.doFinal(Base64.getDecoder().decode(base64)), UTF_8);
        } catch (GeneralSecurityException | IllegalArgumentException _) {
            return "";
        }
    }

    private static byte[] hexOfHash(Map<String, String> fields) throws GeneralSecurityException {
        SortedMap<String, String> signed = new TreeMap<>(fields);
        signed.remove("signature");
        byte[] hash = MessageDigest.getInstance("SHA-256")
                .digest(Forms.unencoded(signed).getBytes(UTF_8));
        return HexFormat.of().formatHex(hash).getBytes(UTF_8);
    }

    private X500Name subject() {
        return X500Name.getInstance(certificate.getSubjectX500Principal().getEncoded());
    }

    private static X500Name name(String commonName) {
        return new X500NameBuilder()
                .addRDN(BCStyle.C, "CN")
                .addRDN(BCStyle.CN, commonName)
                .build();
    }

    private static Holder certify(
            X500Name issuer, PrivateKey issuerKey, String commonName, KeyPair keys, boolean authority, Instant until) {
        var serial = BigInteger.valueOf(SERIALS.incrementAndGet());
        try {
            var certificate = new JcaX509v3CertificateBuilder(
                            issuer, serial, Date.from(EARLY), Date.from(until), name(commonName), keys.getPublic())
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(authority))
                    .build(new JcaContentSignerBuilder("SHA256withRSA").build(issuerKey));
            return new Holder(keys, new JcaX509CertificateConverter().getCertificate(certificate));
        } catch (IOException | OperatorCreationException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String armour(String label, byte[] der) {
        String lines = Base64.getMimeEncoder(64, new byte[] {'\r', '\n'}).encodeToString(der);
        return "-----BEGIN " + label + "-----\r\n" + lines + "\r\n-----END " + label + "-----";
    }
}
