package io.paystream.channels.unionpay;

import io.paystream.channels.keys.KeyFiles;
import io.paystream.provider.ChannelAccount;
import io.paystream.provider.InvalidAccountException;
import io.paystream.provider.Mode;
import java.security.GeneralSecurityException;
import java.security.cert.CertPathBuilder;
import java.security.cert.CertStore;
import java.security.cert.CollectionCertStoreParameters;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.PKIXCertPathBuilderResult;
import java.security.cert.TrustAnchor;
import java.security.cert.X509CertSelector;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The CFCA certificates that an account trusts. Either credential may be a bundle, as when an authority changes. */
final class Authorities {
    static final String ROOT = "root_certificate";
    static final String INTERMEDIATE = "intermediate_certificate";

    private static final Pattern TEST = Pattern.compile("\\bTEST\\b", Pattern.CASE_INSENSITIVE);

    private final List<X509Certificate> roots;
    private final List<X509Certificate> intermediates;

    Authorities(ChannelAccount account) {
        roots = KeyFiles.certificates(account, ROOT);
        intermediates = KeyFiles.certificates(account, INTERMEDIATE);
        for (X509Certificate root : roots) {
            if (!issued(root, root)) {
                throw new InvalidAccountException(ROOT, "is not a root. It may be swapped with " + INTERMEDIATE);
            }
            requireMode(account, ROOT, root);
        }
        for (X509Certificate intermediate : intermediates) {
            if (intermediate.getBasicConstraints() < 0 || issued(intermediate, intermediate)) {
                throw new InvalidAccountException(
                        INTERMEDIATE, "is not an intermediate authority. UnionPay's file has `middle` in its name");
            }
            if (roots.stream().noneMatch(root -> issued(root, intermediate))) {
                throw new InvalidAccountException(INTERMEDIATE, "was not issued by " + ROOT);
            }
        }
    }

    /**
     * UnionPay's test keys are public, so a live account that trusted the test authority could be paid with test money.
     * A test account with live keys would sign forms that the live gateway takes.
     */
    static void requireMode(ChannelAccount account, String credential, X509Certificate certificate) {
        boolean test =
                TEST.matcher(certificate.getIssuerX500Principal().getName()).find();
        if (test && account.mode() == Mode.LIVE) {
            throw new InvalidAccountException(
                    credential, "is from a test authority, and a live account needs UnionPay's production files");
        }
        if (!test && account.mode() == Mode.TEST) {
            throw new InvalidAccountException(
                    credential, "is from a production authority, and a test account needs UnionPay's test files");
        }
    }

    void checkDates(Instant now) {
        requireOneValid(ROOT, roots, now);
        requireOneValid(INTERMEDIATE, intermediates, now);
    }

    static void requireOneValid(String credential, List<X509Certificate> certificates, Instant now) {
        if (certificates.stream().noneMatch(certificate -> isValidAt(certificate, now))) {
            X509Certificate first = certificates.getFirst();
            throw new InvalidAccountException(
                    credential,
                    "is valid only from " + first.getNotBefore().toInstant() + " to "
                            + first.getNotAfter().toInstant());
        }
    }

    static boolean isValidAt(X509Certificate certificate, Instant now) {
        return !now.isBefore(certificate.getNotBefore().toInstant())
                && !now.isAfter(certificate.getNotAfter().toInstant());
    }

    /** From the certificate to a root, every link valid at that time. Revocation would need the network. */
    Optional<List<X509Certificate>> chainOf(X509Certificate certificate, Instant now) {
        var target = new X509CertSelector();
        target.setCertificate(certificate);
        // PKIX takes an anchor on trust, dates and all.
        Set<TrustAnchor> anchors = roots.stream()
                .filter(root -> isValidAt(root, now))
                .map(root -> new TrustAnchor(root, null))
                .collect(Collectors.toSet());
        List<X509Certificate> known = new ArrayList<>(intermediates);
        known.add(certificate);
        try {
            var parameters = new PKIXBuilderParameters(anchors, target);
            parameters.addCertStore(CertStore.getInstance("Collection", new CollectionCertStoreParameters(known)));
            parameters.setRevocationEnabled(false);
            parameters.setDate(Date.from(now));
            var path = (PKIXCertPathBuilderResult)
                    CertPathBuilder.getInstance("PKIX").build(parameters);
            return Optional.of(Stream.concat(
                            path.getCertPath().getCertificates().stream().map(X509Certificate.class::cast),
                            Stream.of(path.getTrustAnchor().getTrustedCert()))
                    .toList());
        } catch (GeneralSecurityException _) {
            return Optional.empty();
        }
    }

    private static boolean issued(X509Certificate issuer, X509Certificate certificate) {
        try {
            certificate.verify(issuer.getPublicKey());
            return certificate.getIssuerX500Principal().equals(issuer.getSubjectX500Principal());
        } catch (GeneralSecurityException _) {
            return false;
        }
    }
}
