package io.paystream.channels.unionpay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.security.PublicKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.bouncycastle.asn1.ASN1String;
import org.bouncycastle.asn1.x500.RDN;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.style.BCStyle;

/**
 * Decides whether UnionPay signed a message. The message brings its own certificate, and the same authority issues one
 * to every merchant, so both the chain and the subject must be right.
 */
final class Verifier {
    private static final Pattern UNIONPAY = Pattern.compile("[^@]*@[^@]*@中国银联股份有限公司@[^@]*");
    private static final int MAX_VERDICTS = 16;

    /**
     * The signed text does not escape its separators, and UnionPay echoes any text that a merchant gives it. One
     * merchant could thus have these fields signed inside a value, and then divide the same text another way. Any such
     * division leaves the field that UnionPay wrote, or the copy, inside a value.
     */
    private static final Pattern HIDDEN_FIELD =
            Pattern.compile("&(merId|orderId|queryId|txnType|txnAmt|currencyCode|respCode|origRespCode)=");

    /** A certificate found to be UnionPay's, and when its whole chain is valid. */
    private record Verdict(PublicKey key, Instant from, Instant until) {}

    private final Map<String, Verdict> verdicts = new ConcurrentHashMap<>();
    private final Authorities authorities;

    Verifier(Authorities authorities) {
        this.authorities = authorities;
    }

    void verify(Message message, Instant now) throws UntrustedMessageException {
        String pem = message.get("signPubKeyCert");
        if (pem.isEmpty() || message.get(Signatures.FIELD).isEmpty()) {
            throw new UntrustedMessageException("The message is not signed");
        }
        Verdict verdict = verdicts.get(pem);
        if (verdict != null && !now.isBefore(verdict.from()) && !now.isAfter(verdict.until())) {
            requireSignature(message, verdict.key());
            return;
        }
        X509Certificate certificate = parse(pem);
        // The signature covers the certificate's text, so a stranger cannot fill the cache with respellings of it.
        requireSignature(message, certificate.getPublicKey());
        verdict = judge(certificate, now);
        if (verdicts.size() >= MAX_VERDICTS) {
            verdicts.clear();
        }
        verdicts.put(pem, verdict);
    }

    private static void requireSignature(Message message, PublicKey key) throws UntrustedMessageException {
        if (!Signatures.isSignedBy(message, key)) {
            throw new UntrustedMessageException("The signature does not match");
        }
        if (message.fields().values().stream()
                .anyMatch(value -> HIDDEN_FIELD.matcher(value).find())) {
            throw new UntrustedMessageException("The signed text can be divided into fields in two ways");
        }
    }

    private Verdict judge(X509Certificate certificate, Instant now) throws UntrustedMessageException {
        if (!Authorities.isValidAt(certificate, now)) {
            throw new UntrustedMessageException("The signing certificate has expired or is not yet valid");
        }
        List<X509Certificate> chain = authorities
                .chainOf(certificate, now)
                .orElseThrow(() -> new UntrustedMessageException(
                        "The signing certificate has no valid chain to the account's root certificate", true));
        if (!namesUnionPay(certificate)) {
            throw new UntrustedMessageException("The signing certificate is not UnionPay's");
        }
        return new Verdict(
                certificate.getPublicKey(),
                Collections.max(chain.stream()
                        .map(link -> link.getNotBefore().toInstant())
                        .toList()),
                Collections.min(chain.stream()
                        .map(link -> link.getNotAfter().toInstant())
                        .toList()));
    }

    private static boolean namesUnionPay(X509Certificate certificate) {
        RDN[] names = X500Name.getInstance(certificate.getSubjectX500Principal().getEncoded())
                .getRDNs(BCStyle.CN);
        return names.length == 1
                && !names[0].isMultiValued()
                && names[0].getFirst().getValue() instanceof ASN1String name
                && UNIONPAY.matcher(name.getString()).matches();
    }

    private static X509Certificate parse(String pem) throws UntrustedMessageException {
        try {
            return (X509Certificate) CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(pem.getBytes(ISO_8859_1)));
        } catch (CertificateException _) {
            throw new UntrustedMessageException("The signing certificate cannot be read");
        }
    }
}
