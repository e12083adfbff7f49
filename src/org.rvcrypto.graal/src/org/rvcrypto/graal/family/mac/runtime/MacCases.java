// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.mac.runtime;

import org.rvcrypto.graal.runtime.selftest.Cases;
import org.rvcrypto.graal.runtime.selftest.Trial;

/** The cases of HMAC and PBKDF2, for each digest, and of the comparison of secrets. */
public enum MacCases implements Cases {
    HMAC, PBKDF2, EQUAL;

    @Override
    public void run(Trial trial) {
        if (this == EQUAL) {
            compare(trial);
            return;
        }
        for (MacDigest digest : MacDigest.values()) {
            if (this == HMAC) {
                authenticate(trial, digest);
            } else {
                derive(trial, digest);
            }
        }
    }

    /** The memo is filled by the first call, and serves the next two. Their messages end in one block, and in two. */
    private static void authenticate(Trial trial, MacDigest digest) {
        long state = trial.zeros(digest.stateBytes(), 0);
        long buffer = trial.noise(digest.block, 4);
        long memo = trial.zeros(MacDigest.MEMO_BYTES, 4);
        long pad = trial.noise(digest.block, 4);
        trial.call(digest.length, 1, state, buffer, 0, memo, pad, buffer);
        trial.call(digest.length, 1, state, buffer, digest.block + 5, memo, pad, trial.zeros(digest.length, 4));
        trial.run(digest.length, 1, state, buffer, 3L * digest.block - 2, memo, pad, trial.zeros(digest.length, 4));
    }

    /** A byte differs in each part of the range in turn, and at last behind it. */
    private static void compare(Trial trial) {
        int length = 43;
        for (int place : new int[] {0, 7, 10, 31, 32, 39, 40, 42, length}) {
            long a = trial.noise(length + 1, 4);
            long b = trial.copy(a, length + 1, 0);
            trial.put(b + place, 1, trial.get(b + place, 1) ^ 1 << place % Byte.SIZE);
            trial.runForResult(a, b, length);
        }
    }

    private static void derive(Trial trial, MacDigest digest) {
        long work = trial.noise(Pbkdf2Work.BLOCKS + 2 * Pbkdf2Work.BLOCK_BYTES, 0);
        trial.put(work + Pbkdf2Work.LENGTH, Long.BYTES, digest.length);
        trial.put(work + Pbkdf2Work.ITERATIONS, Long.BYTES, 3);
        trial.put(work + Pbkdf2Work.DONE, Long.BYTES, 1);
        trial.put(work + Pbkdf2Work.BLOCKS_LEFT, Long.BYTES, 2);
        trial.runForResult(work);
    }
}
