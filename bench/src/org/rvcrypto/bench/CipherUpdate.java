// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench;

import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** One update of a cipher that already has its key. */
final class CipherUpdate extends Operation {
    private final Cipher cipher;

    CipherUpdate(String algorithm, boolean decrypt) throws GeneralSecurityException {
        int direction = decrypt ? Cipher.DECRYPT_MODE : Cipher.ENCRYPT_MODE;
        if (algorithm.equals("ChaCha20")) {
            cipher = Cipher.getInstance(algorithm);
            cipher.init(direction, new SecretKeySpec(pattern(32), algorithm), new ChaCha20ParameterSpec(new byte[12], 0));
        } else {
            String mode = algorithm.substring(algorithm.lastIndexOf('-') + 1);
            cipher = Cipher.getInstance("AES/" + mode + "/NoPadding");
            cipher.init(direction, new SecretKeySpec(aesKey(algorithm), "AES"), mode.equals("ECB") ? null : new IvParameterSpec(new byte[16]));
        }
    }

    @Override
    public void run() throws GeneralSecurityException {
        cipher.update(in, offset, size, out, offset);
    }
}
