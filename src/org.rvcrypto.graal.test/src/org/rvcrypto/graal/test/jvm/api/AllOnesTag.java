// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import static org.junit.Assert.assertEquals;

import java.security.GeneralSecurityException;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The input on which HotSpot's RISC-V stub for Poly1305 loses a carry: a zero key and nonce, and 64 bytes of 0xff as additional data. */
public final class AllOnesTag {
    /** From OpenSSL. */
    private static final String TAG = "8a4e88ed4318463973bc61953974582b";

    private AllOnesTag() {
    }

    public static void check() throws GeneralSecurityException {
        assertEquals(TAG, after(1));
    }

    /** The tag of that many copies of the data. */
    public static String after(int updates) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("ChaCha20-Poly1305");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[32], "ChaCha20"), new IvParameterSpec(new byte[12]));
        byte[] data = HexFormat.of().parseHex("ff".repeat(64));
        for (int left = updates; left > 0; left--) {
            cipher.updateAAD(data);
        }
        return HexFormat.of().formatHex(cipher.doFinal());
    }
}
