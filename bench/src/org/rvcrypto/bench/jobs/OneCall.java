// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench.jobs;

import java.security.GeneralSecurityException;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Encrypts as many MiB as its argument says with AES-CTR, in the first and only call of a process. */
public final class OneCall {
    private OneCall() {
    }

    public static void main(String[] arguments) throws GeneralSecurityException {
        byte[] data = new byte[Integer.parseInt(arguments[0]) << 20];
        Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), new IvParameterSpec(new byte[16]));
        byte[] encrypted = cipher.doFinal(data);
        System.out.println(HexFormat.of().formatHex(encrypted, encrypted.length - 16, encrypted.length));
    }
}
