// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench.jobs;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.zip.CRC32;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Seals as many records of 16 KiB with AES-GCM as its argument says, and hashes and checksums the result. */
public final class Records {
    private Records() {
    }

    public static void main(String[] arguments) throws GeneralSecurityException {
        byte[] record = new byte[16384];
        byte[] sealed = new byte[record.length + 16];
        byte[] nonce = new byte[12];
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        CRC32 crc = new CRC32();
        for (int i = Integer.parseInt(arguments[0]); i > 0; i--) {
            nonce[0] = (byte) i;
            nonce[1] = (byte) (i >> 8);
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), new GCMParameterSpec(128, nonce));
            cipher.doFinal(record, 0, record.length, sealed, 0);
            digest.update(sealed);
            crc.update(sealed);
        }
        System.out.println(HexFormat.of().formatHex(digest.digest()) + " " + crc.getValue());
    }
}
