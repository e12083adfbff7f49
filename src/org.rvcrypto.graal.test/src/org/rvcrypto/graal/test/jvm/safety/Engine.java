// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.safety;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import javax.crypto.Cipher;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.rvcrypto.graal.test.jvm.Vm;

/** One object of the public API, which a test may share between threads or tamper with. */
final class Engine {
    /** Each with the intrinsic that takes its buffers. */
    private static final Map<String, String> ALGORITHMS = new TreeMap<>(Map.ofEntries(
            Map.entry("AES/ECB/NoPadding", "electronicCodeBook_encryptAESCrypt"),
            Map.entry("AES/CBC/PKCS5Padding", "cipherBlockChaining_encryptAESCrypt"),
            Map.entry("AES/CTR/NoPadding", "counterMode_AESCrypt"), Map.entry("AES/GCM/NoPadding", "ghash_processBlocks"),
            Map.entry("AES/PCBC/NoPadding", "pcbc_encryptAESCrypt"), Map.entry("AES/CFB64/NoPadding", "aescrypt_encryptBlock"),
            Map.entry("AES/CFB/NoPadding", "cfb_encryptAESCrypt"), Map.entry("AES/OFB/NoPadding", "ofb_AESCrypt"),
            Map.entry("ChaCha20", "chacha20Block"), Map.entry("ChaCha20-Poly1305", "poly1305_processBlocks"),
            Map.entry("SHA-256", "sha2_implCompress"), Map.entry("SHA-512", "sha5_implCompress"), Map.entry("SHA-1", "sha_implCompress"),
            Map.entry("MD5", "md5_implCompress"), Map.entry("SHA3-256", "sha3_implCompress"), Map.entry("CRC32", "updateBytesCRC32"),
            Map.entry("CRC32C", "updateBytesCRC32C"), Map.entry("Adler32", "updateBytesAdler32")));

    final String name;
    final Object instance;
    private final AtomicLong nonces = new AtomicLong();

    Engine(String name) throws GeneralSecurityException {
        this.name = name;
        instance = switch (name) {
            case "CRC32" -> new CRC32();
            case "CRC32C" -> new CRC32C();
            case "Adler32" -> new Adler32();
            default -> name.matches("AES.*|ChaCha.*") ? Cipher.getInstance(name) : MessageDigest.getInstance(name);
        };
    }

    static Set<String> names() {
        return ALGORITHMS.keySet();
    }

    boolean authenticates() {
        return name.matches(".*(GCM|Poly1305).*");
    }

    long kernelCalls() {
        return Vm.calls(ALGORITHMS.get(name));
    }

    /** AES gets a key of 16, 24 or 32 bytes in turn. */
    void start(boolean encrypt) throws GeneralSecurityException {
        if (instance instanceof Cipher cipher) {
            long turn = nonces.incrementAndGet();
            byte[] nonce = ByteBuffer.allocate(authenticates() || name.equals("ChaCha20") ? 12 : 16).putLong(turn).array();
            boolean isAes = name.startsWith("AES");
            AlgorithmParameterSpec parameters = name.contains("ECB") ? null : name.contains("GCM") ? new GCMParameterSpec(128, nonce)
                    : name.equals("ChaCha20") ? new ChaCha20ParameterSpec(nonce, 1) : new IvParameterSpec(nonce);
            cipher.init(encrypt ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE,
                    new SecretKeySpec(Arrays.copyOf(nonce, isAes ? 16 + 8 * (int) (turn % 3) : 32), isAes ? "AES" : "ChaCha20"), parameters);
        }
    }

    /** As additional data, if it takes any. */
    void absorb(ByteBuffer data) {
        if (authenticates()) {
            ((Cipher) instance).updateAAD(data);
        }
    }

    void update(ByteBuffer data, ByteBuffer output) throws GeneralSecurityException {
        switch (instance) {
            case Cipher cipher -> cipher.update(data, output);
            case MessageDigest digest -> digest.update(data);
            default -> ((Checksum) instance).update(data);
        }
    }

    void finish(ByteBuffer data, ByteBuffer output) throws GeneralSecurityException {
        if (instance instanceof Cipher cipher) {
            cipher.doFinal(data, output);
            return;
        }
        update(data, output);
        if (instance instanceof MessageDigest digest) {
            digest.digest();
        }
    }
}
