package io.paystream.simulators.jd;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.stream.Collectors;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/** JD's side of the cryptography, with keys that are made once in a JVM. */
@SuppressWarnings("InsecureCryptoUsage") // The protocol leaves no choice of cipher.
public final class Wire {
    public static final String MERCHANT = "110000000001";

    static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>";
    static final KeyPair JD_KEYS = newKeys();
    static final KeyPair MERCHANT_KEYS = newKeys();
    static final byte[] DES_KEY = random(24);
    static final String STATEMENT_KEY = HexFormat.of().formatHex(random(16));

    private Wire() {}

    /** A whole message: the document, signed by JD, encrypted and enclosed. */
    public static String seal(String document) {
        String line = document.lines().map(String::trim).collect(Collectors.joining());
        int end = document.lastIndexOf("</jdpay>");
        int at = end < 0 ? document.length() : end;
        return enclose(document.substring(0, at) + element("sign", sign(line)) + document.substring(at));
    }

    /** What anybody who has the merchant's 3DES key can do: no signature is added. */
    public static String enclose(String document) {
        String encrypted = Base64.getEncoder().encodeToString(encrypt(document).getBytes(UTF_8));
        return document(JdApi.OK, "success", element("encrypt", encrypted));
    }

    /** The document that a message encloses, with its signature. */
    public static String disclose(String message) {
        return decrypt(new String(Base64.getDecoder().decode(text(message, "encrypt")), UTF_8));
    }

    public static String withoutSign(String document) {
        return document.replaceFirst("<sign>[^<]*</sign>", "");
    }

    public static String document(String code, String description, String elements) {
        return DECLARATION + "<jdpay>" + element("version", "V2.0") + element("merchant", MERCHANT)
                + element("result", element("code", code) + element("desc", description)) + elements + "</jdpay>";
    }

    static String element(String name, Object content) {
        return "<" + name + ">" + content + "</" + name + ">";
    }

    /** Empty if the document has no such element. */
    static String text(String document, String name) {
        int start = document.indexOf("<" + name + ">");
        int end = document.indexOf("</" + name + ">");
        return start < 0 || end < start
                ? ""
                : document.substring(start + name.length() + 2, end)
                        .replace("&lt;", "<")
                        .replace("&gt;", ">")
                        .replace("&amp;", "&");
    }

    static String sign(String text) {
        byte[] hash = hash("SHA-256", text).getBytes(UTF_8);
        return Base64.getEncoder()
                .encodeToString(run("RSA/ECB/PKCS1Padding", Cipher.ENCRYPT_MODE, JD_KEYS.getPrivate(), hash));
    }

    static void requireMerchantSigned(String text, String sign) {
        try {
            byte[] recovered = run(
                    "RSA/ECB/PKCS1Padding",
                    Cipher.DECRYPT_MODE,
                    MERCHANT_KEYS.getPublic(),
                    Base64.getDecoder().decode(sign));
            if (!new String(recovered, UTF_8).equals(hash("SHA-256", text))) {
                throw new IllegalArgumentException("Another text was signed");
            }
        } catch (IllegalArgumentException _) {
            throw new Refusal("SIM003", "验证签名失败");
        }
    }

    static String encrypt(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        var framed = ByteBuffer.allocate(4 + bytes.length + Math.floorMod(-4 - bytes.length, 8));
        return HexFormat.of()
                .formatHex(tripleDes(
                        Cipher.ENCRYPT_MODE,
                        framed.putInt(bytes.length).put(bytes).array()));
    }

    static String decrypt(String hex) {
        try {
            byte[] framed = tripleDes(Cipher.DECRYPT_MODE, HexFormat.of().parseHex(hex));
            return new String(framed, 4, ByteBuffer.wrap(framed).getInt(0), UTF_8);
        } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
            throw new Refusal("SIM002", "解密失败");
        }
    }

    static String hash(String algorithm, String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] tripleDes(int mode, byte[] input) {
        return run("DESede/ECB/NoPadding", mode, new SecretKeySpec(DES_KEY, "DESede"), input);
    }

    private static byte[] run(String transformation, int mode, Key key, byte[] input) {
        try {
            Cipher cipher = Cipher.getInstance(transformation);
            cipher.init(mode, key);
            return cipher.doFinal(input);
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** JD's own are this short. */
    public static KeyPair newKeys() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(1024);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        new SecureRandom().nextBytes(bytes);
        return bytes;
    }
}
