// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench;

import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** A whole authenticated message under a key that stays: the nonce, the data and the tag. */
class AeadMessage extends Operation {
    private static final int TAG_BYTES = 16;

    final Cipher cipher;
    private final Key key;
    private final boolean gcm;
    private final boolean decrypt;
    private final boolean inPlace;
    private final byte[] nonce = new byte[12];
    private byte[] sealed;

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
            cipher.init(Cipher.DECRYPT_MODE, key, parameters());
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

    private AlgorithmParameterSpec parameters() {
        return gcm ? new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce) : new IvParameterSpec(nonce);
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
