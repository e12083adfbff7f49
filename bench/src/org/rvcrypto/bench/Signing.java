// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench;

import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;

/** One signature with SHA-256. Every run has the same key, since the cost of RSA depends on its exponents. */
final class Signing extends Operation {
    private final Signature signature;

    Signing(String keyKind, int bits, String algorithm) throws GeneralSecurityException {
        SecureRandom repeatable = SecureRandom.getInstance("SHA1PRNG");
        repeatable.setSeed(bits);
        KeyPairGenerator keys = KeyPairGenerator.getInstance(keyKind);
        keys.initialize(bits, repeatable);
        signature = Signature.getInstance(algorithm);
        signature.initSign(keys.generateKeyPair().getPrivate());
    }

    @Override
    public void run() throws GeneralSecurityException {
        signature.update(in, offset, size);
        out = signature.sign();
    }
}
