// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.digest.runtime;

import org.rvcrypto.graal.runtime.selftest.Cases;
import org.rvcrypto.graal.runtime.selftest.Trial;

/** The cases of the digests. */
public enum DigestCases implements Cases {
    SHA256, SHA512, SHA1, MD5, KECCAK;

    private static final int KECCAK_BYTES = 200;

    @Override
    public void run(Trial trial) {
        switch (this) {
            case SHA256 -> digest(trial, 64, 32, 17);
            case SHA512 -> digest(trial, 128, 64, 9);
            case SHA1 -> digest(trial, 64, 20, 3);
            case MD5 -> digest(trial, 64, 16, 3);
            default -> keccak(trial);
        }
    }

    /** SHA-2 gets one block more than its widest batch. */
    private static void digest(Trial trial, int blockBytes, int stateBytes, int blocks) {
        trial.run(trial.noise(blocks * blockBytes, 3), trial.noise(stateBytes, 0), blocks);
        trial.run(trial.ones(2 * blockBytes, 0), trial.ones(stateBytes, 0), 2);
    }

    /** The rates of SHAKE128, SHA3-256 and SHA3-512, and the bare permutation. */
    private static void keccak(Trial trial) {
        trial.run(trial.noise(2 * 168, 3), trial.noise(KECCAK_BYTES, 0), 2, 168);
        trial.run(trial.noise(2 * 136, 0), trial.noise(KECCAK_BYTES, 0), 2, 136);
        trial.run(trial.ones(72, 0), trial.zeros(KECCAK_BYTES, 0), 1, 72);
        long lanes = trial.noise(KECCAK_BYTES, 0);
        trial.run(lanes, lanes, 1, 0);
    }
}
