// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** A whole authenticated message under a key that stays: the nonce, the data and the tag. */
class AeadMessage extends Operation {
    private static final int TAG_BYTES = 16;

    final Cipher cipher;
    final boolean decrypt;
    byte[] sealed;
    Key key;
    private final boolean gcm;
    private final boolean inPlace;
    private final byte[] nonce = new byte[12];

    AeadMessage(String algorithm, boolean decrypt, boolean inPlace) throws GeneralSecurityException {
        this.decrypt = decrypt;
        this.inPlace = inPlace;
        gcm = algorithm.endsWith("-GCM");
        cipher = Cipher.getInstance(gcm ? "AES/GCM/NoPadding" : algorithm);
        key = gcm ? new SecretKeySpec(aesKey(algorithm), "AES") : new SecretKeySpec(pattern(32), "ChaCha20");
    }

    @Override
    public void prepare(int newOffset, int newSize) throws Exception {
        super.prepare(newOffset, newSize);
        if (decrypt) {
            sealed = new byte[offset + size + TAG_BYTES];
            startEncrypting();
            cipher.doFinal(in, offset, size, sealed, offset);
        }
    }

    @Override
    public void restore() {
        if (decrypt && inPlace) {
            System.arraycopy(sealed, 0, out, 0, sealed.length);
        }
    }

    @Override
    public void run() throws GeneralSecurityException {
        if (decrypt) {
            startDecrypting();
            cipher.doFinal(inPlace ? out : sealed, offset, size + TAG_BYTES, out, offset);
        } else {
            startEncrypting();
            cipher.doFinal(inPlace ? out : in, offset, size, out, offset);
        }
    }

    /** The JDK refuses the nonce of the message before. */
    final void startEncrypting() throws GeneralSecurityException {
        nonce[0]++;
        cipher.init(Cipher.ENCRYPT_MODE, key, parameters());
    }

    final void startDecrypting() throws GeneralSecurityException {
        cipher.init(Cipher.DECRYPT_MODE, key, parameters());
    }

    private AlgorithmParameterSpec parameters() {
        return gcm ? new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce) : new IvParameterSpec(nonce);
    }

    /** From one direct buffer to another, as in a network server. */
    static final class OnDirectBuffers extends AeadMessage {
        private ByteBuffer source;
        private ByteBuffer target;

        OnDirectBuffers(String algorithm, boolean decrypt) throws GeneralSecurityException {
            super(algorithm, decrypt, false);
        }

        @Override
        public void prepare(int newOffset, int newSize) throws Exception {
            super.prepare(newOffset, newSize);
            source = ByteBuffer.allocateDirect(offset + size + TAG_BYTES).put(decrypt ? sealed : Arrays.copyOf(in, offset + size)).flip();
            target = ByteBuffer.allocateDirect(source.capacity());
        }

        @Override
        public void restore() {
            source.position(offset);
            target.position(offset);
        }

        @Override
        public void run() throws GeneralSecurityException {
            if (decrypt) {
                startDecrypting();
            } else {
                startEncrypting();
            }
            cipher.doFinal(source, target);
        }
    }

    /** Two keys take turns, so that each message has a key other than the last. */
    static final class UnderNewKey extends AeadMessage {
        private Key next;

        UnderNewKey(String algorithm) throws GeneralSecurityException {
            super(algorithm, false, false);
            byte[] other = key.getEncoded();
            other[0]++;
            next = new SecretKeySpec(other, key.getAlgorithm());
        }

        @Override
        public void run() throws GeneralSecurityException {
            Key last = key;
            key = next;
            next = last;
            super.run();
        }
    }

    /** A GCM message that is all additional data, which only GHASH reads. */
    static final class AdditionalData extends AeadMessage {
        AdditionalData() throws GeneralSecurityException {
            super("AES-128-GCM", false, false);
        }

        @Override
        public void run() throws GeneralSecurityException {
            startEncrypting();
            cipher.updateAAD(in, offset, size);
            cipher.doFinal(out, 0);
        }
    }
}
