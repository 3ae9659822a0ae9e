package io.paystream.channels.jd;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.channels.json.Utf8;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;

/** JD's own ways of signing and encrypting. The cipher is weak, so only the signature is relied on. */
@SuppressWarnings("InsecureCryptoUsage") // The protocol leaves no choice of cipher.
final class Cryptography {
    private static final String SIGNATURE = "NONEwithRSA";
    private static final int BLOCK_BYTES = 8;

    private Cryptography() {}

    static String sign(String text, PrivateKey key) {
        try {
            Signature signature = Signature.getInstance(SIGNATURE);
            signature.initSign(key);
            signature.update(hexDigest("SHA-256", text).getBytes(US_ASCII));
            return Base64.getEncoder().encodeToString(signature.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("The account's key cannot sign", e);
        }
    }

    static boolean verifies(String text, String base64, PublicKey key) {
        try {
            Signature signature = Signature.getInstance(SIGNATURE);
            signature.initVerify(key);
            signature.update(hexDigest("SHA-256", text).getBytes(US_ASCII));
            return signature.verify(Base64.getDecoder().decode(base64));
        } catch (GeneralSecurityException | IllegalArgumentException _) {
            return false;
        }
    }

    /** In hex: the text's length in four bytes, the text, and zeros to the end of a block. */
    static String encrypt(String text, SecretKey key) {
        byte[] bytes = text.getBytes(UTF_8);
        int blocks = (Integer.BYTES + bytes.length + BLOCK_BYTES - 1) / BLOCK_BYTES;
        byte[] framed = ByteBuffer.allocate(blocks * BLOCK_BYTES)
                .putInt(bytes.length)
                .put(bytes)
                .array();
        return HexFormat.of().formatHex(tripleDes(Cipher.ENCRYPT_MODE, key, framed));
    }

    /** Empty if it is not a text encrypted with this key. */
    static Optional<String> decrypt(String hex, SecretKey key) {
        if (hex.isEmpty()
                || hex.length() % (2 * BLOCK_BYTES) != 0
                || !hex.chars().allMatch(HexFormat::isHexDigit)) {
            return Optional.empty();
        }
        byte[] framed = tripleDes(Cipher.DECRYPT_MODE, key, HexFormat.of().parseHex(hex));
        int length = ByteBuffer.wrap(framed).getInt();
        return length < 0 || length > framed.length - Integer.BYTES
                ? Optional.empty()
                : Utf8.decode(Arrays.copyOfRange(framed, Integer.BYTES, Integer.BYTES + length));
    }

    static String hexDigest(String algorithm, String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] tripleDes(int mode, SecretKey key, byte[] blocks) {
        try {
            Cipher cipher = Cipher.getInstance("DESede/ECB/NoPadding");
            cipher.init(mode, key);
            return cipher.doFinal(blocks);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM has no Triple DES", e);
        }
    }
}
