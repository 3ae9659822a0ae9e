package io.paystream.channels.alipay;

import static io.paystream.channels.alipay.Credentials.ALIPAY_CERTIFICATE;
import static io.paystream.channels.alipay.Credentials.APP_CERTIFICATE;
import static io.paystream.channels.alipay.Credentials.APP_ID;
import static io.paystream.channels.alipay.Credentials.PRIVATE_KEY;
import static io.paystream.channels.alipay.Credentials.ROOT_CERTIFICATE;
import static io.paystream.channels.alipay.Credentials.SELLER_ID;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.channels.keys.KeyFiles;
import io.paystream.provider.ChannelAccount;
import io.paystream.provider.InvalidAccountException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What certificate mode needs of its three files. An SN is Alipay's fingerprint of an issuer and a serial number. */
record Certificates(String appSn, String rootSn, Instant appExpiry, Instant alipayExpiry) {
    private static final String RSA_SIGNATURES = "1.2.840.113549.1.1.";
    private static final Pattern HOLDER = Pattern.compile("\\bCN=(" + App.SELLER_ID_PATTERN + ")-(\\d{16})\\b");

    static boolean areIn(ChannelAccount account) {
        return Stream.of(APP_CERTIFICATE, ALIPAY_CERTIFICATE, ROOT_CERTIFICATE)
                .anyMatch(name -> Credentials.optional(account, name).isPresent());
    }

    static Certificates of(ChannelAccount account, PrivateKey privateKey) {
        X509Certificate app = KeyFiles.certificates(account, APP_CERTIFICATE).getFirst();
        if (!KeyFiles.arePair(KeyFiles.publicKey(account, APP_CERTIFICATE), privateKey)) {
            throw new InvalidAccountException(
                    APP_CERTIFICATE,
                    "is not the certificate of " + PRIVATE_KEY + ". It must be appCertPublicKey_APPID.crt");
        }
        checkHolder(account, app);
        X509Certificate alipay =
                KeyFiles.certificates(account, ALIPAY_CERTIFICATE).getFirst();
        if (isRoot(alipay)) {
            throw new InvalidAccountException(
                    ALIPAY_CERTIFICATE, "is a root certificate, and must be alipayCertPublicKey_RSA2.crt");
        }
        List<X509Certificate> roots = KeyFiles.certificates(account, ROOT_CERTIFICATE);
        String rootSn = rootSn(roots);
        if (!isRoot(roots.getFirst()) || rootSn.isEmpty()) {
            throw new InvalidAccountException(ROOT_CERTIFICATE, "must be the whole of alipayRootCert.crt");
        }
        return new Certificates(
                sn(app),
                rootSn,
                app.getNotAfter().toInstant(),
                alipay.getNotAfter().toInstant());
    }

    static String sn(X509Certificate certificate) {
        String issued = certificate.getIssuerX500Principal().getName() + certificate.getSerialNumber();
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(issued.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    static String rootSn(List<X509Certificate> roots) {
        return roots.stream()
                .filter(root -> root.getSigAlgOID().startsWith(RSA_SIGNATURES))
                .map(Certificates::sn)
                .collect(Collectors.joining("_"));
    }

    void checkExpiry(Instant now) {
        if (now.isAfter(appExpiry)) {
            throw expired(APP_CERTIFICATE, appExpiry);
        }
        if (now.isAfter(alipayExpiry)) {
            throw expired(ALIPAY_CERTIFICATE, alipayExpiry);
        }
    }

    private static InvalidAccountException expired(String name, Instant at) {
        return new InvalidAccountException(name, "expired at " + at + ". Download a new one from the Open Platform");
    }

    /** No call reveals a wrong seller id, and with one every callback is refused. Some certificates name it. */
    private static void checkHolder(ChannelAccount account, X509Certificate app) {
        Matcher holder = HOLDER.matcher(app.getSubjectX500Principal().getName());
        if (holder.find()) {
            String problem = "is not the one that " + APP_CERTIFICATE + " was issued to";
            if (!holder.group(2).equals(account.credential(APP_ID))) {
                throw new InvalidAccountException(APP_ID, problem);
            }
            if (!holder.group(1).equals(account.credential(SELLER_ID))) {
                throw new InvalidAccountException(SELLER_ID, problem);
            }
        }
    }

    private static boolean isRoot(X509Certificate certificate) {
        return certificate.getIssuerX500Principal().equals(certificate.getSubjectX500Principal());
    }
}
