package io.paystream.channels.wechat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.wechat.pay.java.core.cipher.AeadAesCipher;
import com.wechat.pay.java.core.exception.DecryptionException;
import io.paystream.channels.json.JsonFields;
import io.paystream.channels.json.UnreadableMessageException;
import java.util.Base64;
import java.util.Optional;

/** The secret that WeChat seals callbacks and platform certificates with. */
final class ApiV3Key {
    private static final int TAG_BYTES = 16;

    private final AeadAesCipher cipher;

    ApiV3Key(String key) {
        cipher = new AeadAesCipher(key.getBytes(UTF_8));
    }

    /** Empty if it was sealed with another key. */
    Optional<String> open(JsonFields sealed) throws UnreadableMessageException {
        if (!sealed.text("algorithm").equals("AEAD_AES_256_GCM")) {
            throw sealed.invalid("algorithm", "must be AEAD_AES_256_GCM");
        }
        byte[] associatedData =
                WechatValues.textOrEmpty(sealed, "associated_data").getBytes(UTF_8);
        byte[] nonce = sealed.text("nonce").getBytes(UTF_8);
        try {
            byte[] ciphertext = Base64.getDecoder().decode(sealed.longText("ciphertext"));
            if (ciphertext.length < TAG_BYTES) {
                throw sealed.invalid("ciphertext", "is cut short");
            }
            return Optional.of(cipher.decrypt(associatedData, nonce, ciphertext));
        } catch (IllegalArgumentException _) {
            throw sealed.invalid("ciphertext", "must be Base64");
        } catch (DecryptionException _) {
            return Optional.empty();
        }
    }
}
