package io.paystream.channels.unionpay;

import io.paystream.channels.keys.KeyFiles;
import io.paystream.provider.ChannelAccount;
import io.paystream.provider.CredentialField;
import io.paystream.provider.InvalidAccountException;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An account's credentials, parsed. Dates are checked apart, since an expired account must still hear of its money. */
final class Merchant {
    static final String MER_ID = "mer_id";
    static final String PRIVATE_KEY = "private_key";
    static final String KEY_PASSWORD = "key_password";
    static final String CERTIFICATE = "certificate";
    static final String ENCRYPTION_CERTIFICATE = "encryption_certificate";

    private static final String BANK_CODES = "bank_codes";

    static final List<CredentialField> FIELDS = List.of(
            new CredentialField(
                    MER_ID, CredentialField.Kind.PLAIN, true, "The merchant number (商户号), of 15 characters."),
            new CredentialField(
                    PRIVATE_KEY,
                    CredentialField.Kind.FILE,
                    true,
                    "The signing certificate's .pfx file (签名证书), or its private key alone."),
            new CredentialField(KEY_PASSWORD, CredentialField.Kind.SECRET, false, "The .pfx file's password."),
            new CredentialField(
                    CERTIFICATE,
                    CredentialField.Kind.FILE,
                    false,
                    "Your signing certificate, if the private key is not a .pfx file."),
            new CredentialField(
                    Authorities.ROOT,
                    CredentialField.Kind.FILE,
                    true,
                    "CFCA's root certificate (根证书), acp_prod_root.cer or acp_test_root.cer."),
            new CredentialField(
                    Authorities.INTERMEDIATE,
                    CredentialField.Kind.FILE,
                    true,
                    "CFCA's intermediate certificate (中级证书), acp_prod_middle.cer or acp_test_middle.cer."),
            new CredentialField(
                    ENCRYPTION_CERTIFICATE,
                    CredentialField.Kind.FILE,
                    false,
                    "UnionPay's certificate for card numbers (敏感信息加密证书), which turns payouts on."),
            new CredentialField(
                    BANK_CODES,
                    CredentialField.Kind.PLAIN,
                    false,
                    "The banks that the checkout offers, such as ICBC,ABC, if UnionPay has enabled that (网银前置)."));

    private final ChannelAccount account;
    private final String merId;
    private final List<String> banks;
    private final PrivateKey key;
    private final X509Certificate certificate;
    private final String certificateSource;
    private final @Nullable X509Certificate encryption;
    private final Authorities authorities;
    private final Verifier verifier;

    Merchant(ChannelAccount account) {
        this.account = account;
        merId = account.credential(MER_ID);
        if (!merId.matches("[0-9A-Za-z]{15}")) {
            throw new InvalidAccountException(MER_ID, "must be 15 digits or letters, with no space around them");
        }
        banks = has(BANK_CODES) ? List.of(account.credential(BANK_CODES).strip().split("\\s*,\\s*", -1)) : List.of();
        if (!banks.stream().allMatch(PaymentForm.BANK_CODE.asMatchPredicate())) {
            throw new InvalidAccountException(BANK_CODES, "must be codes separated by commas, such as ICBC,ABC");
        }
        KeyFiles.Identity identity = KeyFiles.identity(account, PRIVATE_KEY, KEY_PASSWORD);
        key = identity.key();
        X509Certificate enclosed = has(CERTIFICATE) ? null : identity.certificate();
        if (enclosed == null && !has(CERTIFICATE)) {
            throw new InvalidAccountException(CERTIFICATE, "is required unless " + PRIVATE_KEY + " is a .pfx file");
        }
        certificateSource = enclosed == null ? CERTIFICATE : PRIVATE_KEY;
        certificate =
                enclosed == null ? KeyFiles.certificates(account, CERTIFICATE).getFirst() : enclosed;
        if (!KeyFiles.arePair(key, certificate.getPublicKey())) {
            throw new InvalidAccountException(certificateSource, "is not the certificate of " + PRIVATE_KEY);
        }
        authorities = new Authorities(account);
        Authorities.requireMode(account, certificateSource, certificate);
        verifier = new Verifier(authorities);
        encryption = has(ENCRYPTION_CERTIFICATE) ? readEncryptionCertificate() : null;
    }

    private X509Certificate readEncryptionCertificate() {
        X509Certificate read =
                KeyFiles.certificates(account, ENCRYPTION_CERTIFICATE).getFirst();
        if (read.getBasicConstraints() >= 0
                || !read.getPublicKey().getAlgorithm().equals("RSA")
                || KeyFiles.arePair(key, read.getPublicKey())) {
            throw new InvalidAccountException(
                    ENCRYPTION_CERTIFICATE, "must be UnionPay's RSA certificate with `enc` in its file's name");
        }
        Authorities.requireMode(account, ENCRYPTION_CERTIFICATE, read);
        return read;
    }

    private boolean has(String credential) {
        return !account.credentials().getOrDefault(credential, "").isBlank();
    }

    void checkDates(Instant now) {
        Authorities.requireOneValid(certificateSource, List.of(certificate), now);
        authorities.checkDates(now);
    }

    ChannelAccount account() {
        return account;
    }

    String merId() {
        return merId;
    }

    Optional<X509Certificate> encryptionCertificate() {
        return Optional.ofNullable(encryption);
    }

    /** A whole request: these fields, those that every request has, and the signature. */
    SortedMap<String, String> sign(Map<String, String> fields) {
        SortedMap<String, String> request = new TreeMap<>(fields);
        request.put("version", "5.1.0");
        request.put("encoding", "UTF-8");
        request.put("signMethod", "01");
        request.put("accessType", "0");
        request.put("merId", merId);
        request.put("certId", certificate.getSerialNumber().toString());
        request.put(Signatures.FIELD, Signatures.sign(request, key));
        return request;
    }

    /** UnionPay signs for all merchants with one key, so the signature alone does not make a message this account's. */
    void verify(Message message, Instant now) throws UntrustedMessageException {
        verifier.verify(message, now);
        if (!message.get("merId").equals(merId)) {
            throw new UntrustedMessageException("The message is for another merchant");
        }
    }

    List<String> banks() {
        return banks;
    }
}
