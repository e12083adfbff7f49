// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.start;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.zip.CRC32;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Seals one record, and hashes and checksums the result. The record is too long for a shortcut, which a slow run might get. */
public final class ShortJob {
    /** From OpenSSL and zlib. */
    static final String EXPECTED = "cd1c27559efbbf80f2d8e9e8022c2f9c31be22a5a32d2095505c550327d28340 257832662\n";

    private ShortJob() {
    }

    public static void main(String[] arguments) throws GeneralSecurityException {
        byte[] nonce = new byte[12];
        nonce[0] = 1;
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), new GCMParameterSpec(128, nonce));
        byte[] sealed = cipher.doFinal(new byte[32_768]);
        CRC32 crc = new CRC32();
        crc.update(sealed);
        System.out.println(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(sealed)) + " " + crc.getValue());
    }
}
