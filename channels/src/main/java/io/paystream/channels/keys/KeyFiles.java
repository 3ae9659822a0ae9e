package io.paystream.channels.keys;

import io.paystream.provider.ChannelAccount;
import io.paystream.provider.InvalidAccountException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.Signature;
import java.security.UnrecoverableKeyException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.security.interfaces.RSAPrivateKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.asn1.ASN1BitString;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.Certificate;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.jspecify.annotations.Nullable;

/**
 * Reads a credential as PEM or bare Base64, with its line breaks kept, lost or written as {@code \n}. What is inside
 * decides what it is, since vendors' tools put the wrong label on it. Every refusal names the credential.
 */
public final class KeyFiles {
    private static final AlgorithmIdentifier RSA =
            new AlgorithmIdentifier(PKCSObjectIdentifiers.rsaEncryption, DERNull.INSTANCE);

    /** A private key, and its certificate if that came in the same file. */
    public record Identity(RSAPrivateKey key, @Nullable X509Certificate certificate) {}

    /** The outer form of a DER structure. */
    private enum Shape {
        PKCS1_PRIVATE,
        PKCS8_PRIVATE,
        ENCRYPTED_PRIVATE,
        PKCS12,
        PKCS1_PUBLIC,
        X509_PUBLIC,
        CERTIFICATE
    }

    private KeyFiles() {}

    /** Reads PKCS#1, PKCS#8 or PKCS#12. The last is opened with the credential {@code passwordName}. */
    public static Identity identity(ChannelAccount account, String name, String passwordName) {
        List<byte[]> blocks = blocks(account, name);
        for (byte[] der : blocks) {
            try {
                switch (shapeOf(name, der)) {
                    case PKCS1_PRIVATE -> {
                        byte[] pkcs8 = new PrivateKeyInfo(RSA, ASN1Sequence.getInstance(der)).getEncoded();
                        return inBundle(name, pkcs8, blocks);
                    }
                    case PKCS8_PRIVATE -> {
                        return inBundle(name, der, blocks);
                    }
                    case PKCS12 -> {
                        return inStore(
                                der, name, passwordName, account.credentials().getOrDefault(passwordName, ""));
                    }
                    case ENCRYPTED_PRIVATE ->
                        throw new InvalidAccountException(name, "is encrypted. Decrypt it with `openssl pkey`");
                    case PKCS1_PUBLIC, X509_PUBLIC, CERTIFICATE -> {}
                }
            } catch (GeneralSecurityException | IOException _) {
                throw new InvalidAccountException(name, "is not an RSA private key");
            }
        }
        throw new InvalidAccountException(name, "is a public key or a certificate, and must be the private key");
    }

    /** Reads a public key in either encoding, or takes it from the first certificate. */
    public static RSAPublicKey publicKey(ChannelAccount account, String name) {
        byte[] der = blocks(account, name).getFirst();
        try {
            byte[] encoded = switch (shapeOf(name, der)) {
                case X509_PUBLIC -> der;
                case PKCS1_PUBLIC -> new SubjectPublicKeyInfo(RSA, der).getEncoded();
                case CERTIFICATE -> keyInfoOf(name, der).getEncoded();
                case PKCS1_PRIVATE, PKCS8_PRIVATE, ENCRYPTED_PRIVATE, PKCS12 ->
                    throw new InvalidAccountException(name, "is a private key, and must be a public one");
            };
            return rsaPublicKey(encoded);
        } catch (GeneralSecurityException | IOException _) {
            throw new InvalidAccountException(name, "is not an RSA public key");
        }
    }

    /** All of a bundle, in its order. */
    public static List<X509Certificate> certificates(ChannelAccount account, String name) {
        return blocks(account, name).stream().map(der -> certificate(name, der)).toList();
    }

    /** Whether these are the two halves of one RSA key. */
    public static boolean arePair(Key one, Key other) {
        return one instanceof RSAKey first
                && other instanceof RSAKey second
                && first.getModulus().equals(second.getModulus());
    }

    private static Identity inBundle(String name, byte[] pkcs8, List<byte[]> blocks)
            throws GeneralSecurityException, IOException {
        var key = (RSAPrivateKey) KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
        requireThatItSigns(name, key);
        for (byte[] der : blocks) {
            if (shapeOf(name, der) == Shape.CERTIFICATE) {
                SubjectPublicKeyInfo info = keyInfoOf(name, der);
                if (info.getAlgorithm().equals(RSA) && arePair(key, rsaPublicKey(info.getEncoded()))) {
                    return new Identity(key, certificate(name, der));
                }
            }
        }
        return new Identity(key, null);
    }

    /** A key with one character changed still parses. The JDK checks each signature that it makes, which shows it. */
    private static void requireThatItSigns(String name, RSAPrivateKey key) {
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initSign(key);
            signature.sign();
        } catch (GeneralSecurityException | ArithmeticException _) {
            throw new InvalidAccountException(name, "is damaged: its parts do not belong together. Copy it again");
        }
    }

    private static RSAPublicKey rsaPublicKey(byte[] x509) throws GeneralSecurityException {
        return (RSAPublicKey) KeyFactory.getInstance("RSA").generatePublic(new X509EncodedKeySpec(x509));
    }

    private static SubjectPublicKeyInfo keyInfoOf(String name, byte[] certificate) {
        try {
            return Certificate.getInstance(certificate).getSubjectPublicKeyInfo();
        } catch (RuntimeException _) {
            throw new InvalidAccountException(name, "is not an X.509 certificate");
        }
    }

    private static Identity inStore(byte[] der, String name, String passwordName, String password)
            throws GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        try {
            store.load(new ByteArrayInputStream(der), password.toCharArray());
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            String problem = password.isEmpty() ? "is required to open" : "does not open";
            throw e.getCause() instanceof UnrecoverableKeyException
                    ? new InvalidAccountException(passwordName, problem + " the PKCS#12 file in " + name)
                    : new InvalidAccountException(name, "is a damaged PKCS#12 file");
        }
        for (String alias : Collections.list(store.aliases())) {
            if (store.getKey(alias, password.toCharArray()) instanceof RSAPrivateKey key) {
                return new Identity(key, (X509Certificate) store.getCertificate(alias));
            }
        }
        throw new InvalidAccountException(name, "is a PKCS#12 file without an RSA private key");
    }

    private static X509Certificate certificate(String name, byte[] der) {
        try {
            // Alipay's root bundle holds an SM2 certificate, which the JDK's parser refuses.
            return Optional.ofNullable((X509Certificate) CertificateFactory.getInstance("X.509", Sm2Aware.PROVIDER)
                            .generateCertificate(new ByteArrayInputStream(der)))
                    .orElseThrow(GeneralSecurityException::new);
        } catch (GeneralSecurityException _) {
            throw new InvalidAccountException(name, "is not an X.509 certificate");
        }
    }

    private static Shape shapeOf(String name, byte[] der) {
        try {
            ASN1Sequence parts = ASN1Sequence.getInstance(der);
            boolean firstIsNumber = parts.getObjectAt(0) instanceof ASN1Integer;
            boolean secondIsNumber = parts.getObjectAt(1) instanceof ASN1Integer;
            if (firstIsNumber && secondIsNumber) {
                return parts.size() == 2 ? Shape.PKCS1_PUBLIC : Shape.PKCS1_PRIVATE;
            }
            if (firstIsNumber) {
                return ASN1Integer.getInstance(parts.getObjectAt(0)).hasValue(3) ? Shape.PKCS12 : Shape.PKCS8_PRIVATE;
            }
            if (parts.size() == 3) {
                return Shape.CERTIFICATE;
            }
            return parts.getObjectAt(1) instanceof ASN1BitString ? Shape.X509_PUBLIC : Shape.ENCRYPTED_PRIVATE;
        } catch (RuntimeException _) {
            throw new InvalidAccountException(name, "is not a key or a certificate, or part of it is missing");
        }
    }

    private static List<byte[]> blocks(ChannelAccount account, String name) {
        String text = account.credential(name).replace("\\r", "").replace("\\n", "\n");
        if (text.contains("Proc-Type:")) {
            throw new InvalidAccountException(name, "is encrypted. Decrypt it with `openssl pkey`");
        }
        // Split at the dashes, an armoured block's body follows its BEGIN line. Text between blocks is left out.
        List<String> pieces = List.of(text.split("-----", -1));
        List<byte[]> blocks = new ArrayList<>();
        try {
            for (int i = 0; i < pieces.size(); i++) {
                if (pieces.size() == 1 || (i > 0 && pieces.get(i - 1).startsWith("BEGIN"))) {
                    blocks.add(Base64.getDecoder().decode(pieces.get(i).replaceAll("[\\s\\h\\x{FEFF}]", "")));
                }
            }
        } catch (IllegalArgumentException _) {
            blocks.clear();
        }
        if (blocks.isEmpty()) {
            throw new InvalidAccountException(name, "must be PEM or Base64: the file's content, not its name");
        }
        return blocks;
    }

    /** Loaded on first use, which takes a while. It is not installed for the rest of the JVM. */
    private static final class Sm2Aware {
        static final BouncyCastleProvider PROVIDER = new BouncyCastleProvider();
    }
}
