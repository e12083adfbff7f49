// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.chacha.runtime;

import org.rvcrypto.graal.runtime.selftest.Cases;
import org.rvcrypto.graal.runtime.selftest.Trial;

/** The cases of ChaCha20. */
public enum ChaChaCases implements Cases {
    KEYSTREAM, XOR;

    private static final int CHACHA_BLOCK = 64;
    private static final int CHACHA_KEYSTREAM = 1024;
    private static final int CHACHA_COUNTER = 12 * Integer.BYTES;

    @Override
    public void run(Trial trial) {
        switch (this) {
            case KEYSTREAM -> chaCha20(trial);
            default -> xor(trial);
        }
    }

    /** The start of a message, where kernels make few blocks a call, and the place where the counter wraps. */
    private static void chaCha20(Trial trial) {
        chaCha20(trial, 0, 48);
        chaCha20(trial, -5, 8);
    }

    private static void xor(Trial trial) {
        for (int skew : new int[] {0, 4, 5}) {
            trial.run(trial.noise(CHACHA_KEYSTREAM, 0), trial.noise(CHACHA_KEYSTREAM, skew), trial.zeros(CHACHA_KEYSTREAM, skew), 1019);
        }
    }

    /** Calls as the JDK does, until there are enough blocks. */
    private static void chaCha20(Trial trial, int firstBlock, int blocks) {
        long state = trial.noise(CHACHA_BLOCK, 0);
        int wanted = blocks * CHACHA_BLOCK;
        long keystream = trial.zeros(wanted + CHACHA_KEYSTREAM, 0);
        int made = 0;
        while (made < wanted) {
            trial.put(state + CHACHA_COUNTER, Integer.BYTES, firstBlock + made / CHACHA_BLOCK);
            int more = trial.call(state, keystream + made);
            if (more <= 0 || more > CHACHA_KEYSTREAM || more % CHACHA_BLOCK != 0) {
                break;
            }
            made += more;
        }
        trial.put(state + CHACHA_COUNTER, Integer.BYTES, 0);
        trial.fill(keystream + wanted, CHACHA_KEYSTREAM, 0);
        trial.record(Math.min(made, wanted));
    }
}
