package io.paystream.core.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.crypto.tink.Aead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.RegistryConfiguration;
import com.google.crypto.tink.TinkProtoKeysetFormat;
import com.google.crypto.tink.aead.AeadConfig;
import com.google.crypto.tink.aead.PredefinedAeadParameters;
import io.paystream.core.db.Database;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Base64;

/** Encrypts secrets at rest. Each is bound to its owner, so a ciphertext copied to another row does not open. */
public final class Vault {
    private static final String CHECK = "master_key_check";

    private final Aead aead;
    private final int primaryKeyId;

    /** Opens master keys made by {@link #newMasterKey}, separated by commas. The first encrypts, and any decrypts. */
    public Vault(String masterKeys) {
        try {
            AeadConfig.register();
            KeysetHandle.Builder all = KeysetHandle.newBuilder();
            for (String masterKey : masterKeys.split(",", -1)) {
                byte[] keyset = Base64.getUrlDecoder().decode(masterKey.strip());
                all.addEntry(KeysetHandle.importKey(TinkProtoKeysetFormat.parseKeyset(
                                keyset, InsecureSecretKeyAccess.get(), RegistryConfiguration.get())
                        .getPrimary()
                        .getKey()));
            }
            all.getAt(0).makePrimary();
            KeysetHandle keys = all.build();
            aead = keys.getPrimitive(RegistryConfiguration.get(), Aead.class);
            primaryKeyId = keys.getPrimary().getId();
        } catch (GeneralSecurityException | IllegalArgumentException | IllegalStateException _) {
            throw new MasterKeyException(
                    "PAYSTREAM_MASTER_KEY is not a key made by `paystream keygen`, or a list of different ones.");
        }
    }

    public static String newMasterKey() {
        try {
            AeadConfig.register();
            KeysetHandle keyset =
                    KeysetHandle.generateNew(PredefinedAeadParameters.AES256_GCM, RegistryConfiguration.get());
            return Base64.getUrlEncoder()
                    .withoutPadding()
                    .encodeToString(TinkProtoKeysetFormat.serializeKeyset(
                            keyset, InsecureSecretKeyAccess.get(), RegistryConfiguration.get()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Cannot make an AES-GCM key", e);
        }
    }

    public byte[] encrypt(String owner, String secret) {
        try {
            return aead.encrypt(secret.getBytes(UTF_8), owner.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Cannot encrypt the secret of " + owner, e);
        }
    }

    public String decrypt(String owner, byte[] ciphertext) {
        try {
            return new String(aead.decrypt(ciphertext, owner.getBytes(UTF_8)), UTF_8);
        } catch (GeneralSecurityException _) {
            throw new MasterKeyException("PAYSTREAM_MASTER_KEY is not the key that encrypted this database.");
        }
    }

    /** Fails unless this is the key that the database was first used with. */
    public void requireKeyOf(Database database) {
        database.sql("insert into master_key_check (ciphertext) values (?) on conflict do nothing")
                .param(encrypt(CHECK, CHECK))
                .update();
        decrypt(
                CHECK,
                database.sql("select ciphertext from master_key_check")
                        .query(byte[].class)
                        .single());
    }

    /** Tink starts each ciphertext with a version byte and the id of its key. */
    byte[] prefixOfNewCiphertexts() {
        return ByteBuffer.allocate(5).put((byte) 1).putInt(primaryKeyId).array();
    }
}
