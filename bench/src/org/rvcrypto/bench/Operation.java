// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.List;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** One piece of work through the JDK's API. The instruction counter, the speed command and JMH all run these. */
public abstract class Operation {
    /** Room for a tag, padding, or a record's header. */
    static final int SLACK = 64;

    byte[] in = {};
    byte[] out = {};
    int offset;
    int size;

    /** The name is ALGORITHM[:VERB][:in-place][:direct][:new-key], with OpenSSL's name of the algorithm where it has one. */
    public static Operation named(String name) throws Exception {
        List<String> words = List.of(name.split(":"));
        String algorithm = words.getFirst();
        if (!List.of("decrypt", "decode", "in-place", "direct", "new-key", "verify", "agree", "encapsulate", "decapsulate")
                .containsAll(words.subList(1, words.size()))) {
            throw new IllegalArgumentException("unknown operation " + name);
        }
        boolean decrypt = words.contains("decrypt");
        return switch (algorithm) {
            case "CRC32" -> new Summing(new CRC32());
            case "CRC32C" -> new Summing(new CRC32C());
            case "Adler32" -> new Summing(new Adler32());
            case "Poly1305" -> new Poly1305Update();
            case "GHASH" -> new AeadMessage.AdditionalData();
            case "AES+DES" -> new PaddedCiphers();
            case "Base64" -> new Base64Coding(words.contains("decode"));
            case "RSA-2048", "P-256", "P-384", "X25519", "Ed25519", "ML-KEM-768", "ML-DSA-65", "HMAC-SHA-256", "PBKDF2" ->
                new PublicKeys(algorithm, words.size() > 1 ? words.get(1) : "sign");
            case "TLS" -> new TlsRecords(TlsRecords.AES);
            case "TLS-ChaCha20" -> new TlsRecords(TlsRecords.CHACHA20);
            case "TLS-handshake" -> new TlsRecords.Handshake();
            case String aead when aead.endsWith("-GCM") && words.contains("new-key") -> new AeadMessage.UnderNewKey(aead);
            case String aead when aead.endsWith("-GCM") || aead.endsWith("-Poly1305") -> words.contains("direct")
                    ? new AeadMessage.OnDirectBuffers(aead, decrypt) : new AeadMessage(aead, decrypt, words.contains("in-place"));
            case String cipher when cipher.startsWith("AES-") || cipher.equals("ChaCha20") -> new CipherUpdate(cipher, decrypt);
            default -> new Hashing(algorithm);
        };
    }

    /** From now on, works on this many bytes, which start this far into both the input and the output. */
    public void prepare(int newOffset, int newSize) throws Exception {
        offset = newOffset;
        size = newSize;
        if (in.length < offset + size + SLACK) {
            in = pattern(offset + size + SLACK);
            out = new byte[in.length];
        }
    }

    /** Puts back the input, if {@link #run} destroys it. */
    public void restore() {
    }

    public abstract void run() throws Exception;

    static byte[] pattern(int length) {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) (i * 0x9e3779b1 >>> 13);
        }
        return bytes;
    }

    /** As in AES-128-GCM. */
    static byte[] aesKey(String algorithm) {
        return pattern(Integer.parseInt(algorithm.split("-")[1]) / Byte.SIZE);
    }

    private static final class Summing extends Operation {
        private final Checksum checksum;

        Summing(Checksum checksum) {
            this.checksum = checksum;
        }

        @Override
        public void run() {
            checksum.update(in, offset, size);
        }
    }

    private static final class Hashing extends Operation {
        private final MessageDigest digest;

        Hashing(String algorithm) throws GeneralSecurityException {
            digest = MessageDigest.getInstance(algorithm);
        }

        @Override
        public void run() {
            digest.update(in, offset, size);
        }
    }
}
