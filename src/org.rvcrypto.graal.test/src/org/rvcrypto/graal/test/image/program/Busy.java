// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image.program;

import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Names its module, and then spends nearly all its time in kernels: as many messages of AES-GCM as the argument says. */
public final class Busy {
    private Busy() {
    }

    public static void main(String[] arguments) throws GeneralSecurityException {
        System.out.println(Busy.class.getModule());
        byte[] message = new byte[1 << 20];
        for (int i = Integer.parseInt(arguments[0]); i > 0; i--) {
            seal(message);
        }
    }

    private static void seal(byte[] message) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), new GCMParameterSpec(128, new byte[12]));
        cipher.doFinal(message);
    }
}
