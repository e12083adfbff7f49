// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.ghash.runtime;

import org.rvcrypto.graal.runtime.selftest.Cases;
import org.rvcrypto.graal.runtime.selftest.Trial;

/** The cases of GHASH. */
public enum GhashCases implements Cases {
    BLOCKS;

    private static final int SUBKEY_BYTES = 18 * Long.BYTES;
    private static final int BLOCK = 16;

    @Override
    public void run(Trial trial) {
        ghash(trial);
    }

    private static void ghash(Trial trial) {
        ghash(trial, trial.noise(BLOCK, 0), trial.noise(139 * BLOCK, 1), 139);
        ghash(trial, trial.ones(BLOCK, 0), trial.ones(75 * BLOCK, 0), 75);
        ghash(trial, trial.noise(BLOCK, 0), trial.noise(3 * BLOCK, 0), 3);
    }

    /** The second call meets what the first has cached. */
    private static void ghash(Trial trial, long key, long data, int blocks) {
        long state = trial.noise(BLOCK, 0);
        long subkeys = subkeys(trial, key);
        trial.call(state, subkeys, data, blocks);
        trial.call(state, subkeys, data, blocks / 3);
        forgetPowers(trial, subkeys);
        trial.record(0);
    }

    public static long subkeys(Trial trial, long key) {
        long subkeys = trial.zeros(SUBKEY_BYTES, 0);
        for (int at = 0; at < BLOCK; at += Long.BYTES) {
            trial.put(subkeys + at, Long.BYTES, trial.get(key + at, Long.BYTES));
        }
        return subkeys;
    }

    public static void forgetPowers(Trial trial, long subkeys) {
        trial.fill(subkeys + BLOCK, SUBKEY_BYTES - BLOCK, 0);
    }
}
