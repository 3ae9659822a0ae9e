package io.paystream.channels.jd;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.paystream.channels.json.UnreadableMessageException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The outer document of every call, reply and callback. Nothing in it is signed but the document that it encloses. */
final class Envelope {
    static final String VERSION = "V2.0";

    private static final String SIGN = "<sign>";
    private static final String SIGN_END = "</sign>";
    private static final Pattern BREAKS = Pattern.compile("[\t\r\n]");

    private Envelope() {}

    static String seal(Merchant merchant, Map<String, String> fields) {
        Map<String, String> inner = addressed(merchant);
        inner.putAll(new TreeMap<>(fields));
        inner.put("sign", Cryptography.sign(Xml.write(inner), merchant.privateKey()));
        String hex = Cryptography.encrypt(Xml.write(inner), merchant.desKey());
        Map<String, String> outer = addressed(merchant);
        outer.put("encrypt", Base64.getEncoder().encodeToString(hex.getBytes(US_ASCII)));
        return Xml.write(outer);
    }

    /**
     * Gives the enclosed document, read from exactly the text that JD signed.
     *
     * @throws UnreadableMessageException only if that text is signed
     */
    static Xml open(Merchant merchant, String encrypted) throws UntrustedMessageException, UnreadableMessageException {
        String document = decode(encrypted)
                .flatMap(hex -> Cryptography.decrypt(hex, merchant.desKey()))
                .map(Envelope::onOneLine)
                .orElseThrow(() -> new UntrustedMessageException(Merchant.DES_KEY, "The message cannot be decrypted"));
        int start = document.indexOf(SIGN);
        int end = document.indexOf(SIGN_END, start);
        if (start < 0 || end < 0) {
            throw new UntrustedMessageException(Merchant.JD_PUBLIC_KEY, "The message is not signed");
        }
        String signed = document.substring(0, start) + document.substring(end + SIGN_END.length());
        if (!Cryptography.verifies(signed, document.substring(start + SIGN.length(), end), merchant.jdPublicKey())) {
            throw new UntrustedMessageException(Merchant.JD_PUBLIC_KEY, "The signature does not match");
        }
        Xml inner = Xml.parse(signed);
        // JD signs for all merchants with one key, and a merchant can encrypt again whatever it receives.
        if (!inner.text("merchant").equals(merchant.number())) {
            throw new UntrustedMessageException(Merchant.NUMBER, "The message is for another merchant");
        }
        return inner;
    }

    private static String onOneLine(String document) {
        String line = BREAKS.splitAsStream(document).map(String::trim).collect(Collectors.joining());
        return line.startsWith("<?xml") ? line : Xml.DECLARATION + line;
    }

    private static Optional<String> decode(String base64) {
        try {
            return Optional.of(new String(Base64.getMimeDecoder().decode(base64), US_ASCII));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    private static Map<String, String> addressed(Merchant merchant) {
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("version", VERSION);
        fields.put("merchant", merchant.number());
        return fields;
    }
}
