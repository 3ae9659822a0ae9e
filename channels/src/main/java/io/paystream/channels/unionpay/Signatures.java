package io.paystream.channels.unionpay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.SortedMap;

/** SHA256withRSA over the hex text of the SHA-256 of the sorted fields. */
final class Signatures {
    static final String FIELD = "signature";

    private static final String ALGORITHM = "SHA256withRSA";

    private Signatures() {}

    static String sign(SortedMap<String, String> fields, PrivateKey key) {
        try {
            Signature signature = Signature.getInstance(ALGORITHM);
            signature.initSign(key);
            signature.update(digest(fields, UTF_8));
            return Base64.getEncoder().encodeToString(signature.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("The account's key cannot sign", e);
        }
    }

    static boolean isSignedBy(Message message, PublicKey key) {
        try {
            Signature signature = Signature.getInstance(ALGORITHM);
            signature.initVerify(key);
            signature.update(digest(message.fields(), ISO_8859_1));
            return signature.verify(Base64.getDecoder().decode(message.get(FIELD)));
        } catch (GeneralSecurityException | IllegalArgumentException _) {
            return false;
        }
    }

    private static byte[] digest(SortedMap<String, String> fields, Charset charset) throws NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        String separator = "";
        for (Map.Entry<String, String> field : fields.entrySet()) {
            if (!field.getKey().equals(FIELD)) {
                digest.update((separator + field.getKey() + "=").getBytes(charset));
                digest.update(field.getValue().getBytes(charset));
                separator = "&";
            }
        }
        return HexFormat.of().formatHex(digest.digest()).getBytes(US_ASCII);
    }
}
