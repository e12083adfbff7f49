// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench;

import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** An application workload: a buffer goes there and back through AES and DES, each in CBC and PCBC with padding. */
final class PaddedCiphers extends Operation {
    private record Suite(Cipher cipher, SecretKeySpec key, IvParameterSpec iv) {
    }

    private final List<Suite> suites = new ArrayList<>();

    PaddedCiphers() throws GeneralSecurityException {
        for (String algorithm : List.of("AES", "DES")) {
            for (String mode : List.of("CBC", "PCBC")) {
                Cipher cipher = Cipher.getInstance(algorithm + "/" + mode + "/PKCS5Padding");
                // In both ciphers the shortest key is as long as a block.
                byte[] block = pattern(cipher.getBlockSize());
                suites.add(new Suite(cipher, new SecretKeySpec(block, algorithm), new IvParameterSpec(block)));
            }
        }
    }

    @Override
    public void run() throws GeneralSecurityException {
        for (Suite suite : suites) {
            suite.cipher.init(Cipher.ENCRYPT_MODE, suite.key, suite.iv);
            byte[] encrypted = suite.cipher.doFinal(in, offset, size);
            suite.cipher.init(Cipher.DECRYPT_MODE, suite.key, suite.iv);
            byte[] decrypted = suite.cipher.doFinal(encrypted);
            if (!Arrays.equals(in, offset, offset + size, decrypted, 0, decrypted.length)) {
                throw new AssertionError(suite.cipher.getAlgorithm() + " did not bring the data back");
            }
        }
    }
}
