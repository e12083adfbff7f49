// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.file;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Encrypts the first file into the second with AES-GCM, under a key and a nonce in hex, and prints the first one's CRC32. */
public final class SealFile {
    /** No multiple of a block, so that updates carry bytes over. */
    private static final int READ_BYTES = 300_007;

    private SealFile() {
    }

    public static void main(String[] arguments) throws IOException, GeneralSecurityException {
        HexFormat hex = HexFormat.of();
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(hex.parseHex(arguments[2]), "AES"), new GCMParameterSpec(128, hex.parseHex(arguments[3])));
        CRC32 crc = new CRC32();
        try (InputStream in = new CheckedInputStream(new FileInputStream(arguments[0]), crc); OutputStream out = new FileOutputStream(arguments[1])) {
            byte[] buffer = new byte[READ_BYTES];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                out.write(cipher.update(buffer, 0, count));
            }
            out.write(cipher.doFinal());
        }
        System.out.println(crc.getValue());
    }
}
