// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.selftest;

/** The cases of the checksums, the authenticators and the digests. */
final class HashCases {
    static final int SUBKEY_BYTES = 18 * Long.BYTES;

    private static final int BLOCK = 16;
    /** Both halves are the largest that Adler-32 has. */
    private static final int LARGEST_SEED = 0xfff0fff0;
    private static final int LIMBS = 5;
    private static final int LIMB_BITS = 26;
    private static final long LIMB = (1 << LIMB_BITS) - 1;
    /** The largest r that clamping leaves. */
    private static final long[] CLAMP = {0x3ffffff, 0x3ffff03, 0x3ffc0ff, 0x3f03fff, 0xfffff};
    private static final int KECCAK_BYTES = 200;

    private HashCases() {
    }

    static Trial checksum(Trial trial) {
        trial.runForResult(LARGEST_SEED, trial.ones(6007, 0), 6007);
        trial.runForResult(0x12345678, trial.noise(4567, 3), 4567);
        for (int length : new int[] {701, 207, 47, 15, 2}) {
            trial.runForResult(1, trial.noise(length, 1), length);
        }
        return trial;
    }

    static Trial poly1305(Trial trial) {
        for (int blocks : new int[] {295, 3}) {
            poly1305(trial, trial.ones(blocks * BLOCK, 0), blocks, trial.ones(LIMBS * Long.BYTES, 0));
            poly1305(trial, trial.noise(blocks * BLOCK, 5), blocks, trial.noise(LIMBS * Long.BYTES, 0));
        }
        // With r = 1 the accumulator is a plain sum, whose carries run through all its limbs.
        long one = trial.zeros(LIMBS * Long.BYTES, 0);
        trial.put(one, Long.BYTES, 1);
        poly1305(trial, trial.ones(4 * BLOCK, 0), 4, one);
        return trial;
    }

    /** From the largest accumulator. */
    private static void poly1305(Trial trial, long data, int blocks, long r) {
        long accumulator = trial.zeros(LIMBS * Long.BYTES, 0);
        for (int i = 0; i < LIMBS; i++) {
            trial.put(r + i * Long.BYTES, Long.BYTES, trial.get(r + i * Long.BYTES, Long.BYTES) & CLAMP[i]);
            trial.put(accumulator + i * Long.BYTES, Long.BYTES, i == LIMBS - 1 ? 2 * LIMB + 1 : LIMB);
        }
        trial.call(data, blocks * BLOCK, accumulator, r);
        reduce(trial, accumulator);
        trial.record(0);
    }

    /** Subtracts 2^130 - 5 as often as the contract's bound needs. A limb beyond its own bound stays, and so spoils the fingerprint. */
    private static void reduce(Trial trial, long accumulator) {
        for (int round = 0; round < 2; round++) {
            long[] less = new long[LIMBS];
            long carry = 5;
            for (int i = 0; i < LIMBS; i++) {
                long limb = trial.get(accumulator + i * Long.BYTES, Long.BYTES);
                if (limb >>> (i == LIMBS - 1 ? LIMB_BITS + 1 : LIMB_BITS) != 0) {
                    return;
                }
                less[i] = i == LIMBS - 1 ? limb + carry - (LIMB + 1) : limb + carry & LIMB;
                carry = limb + carry >>> LIMB_BITS;
            }
            for (int i = 0; i < LIMBS && less[LIMBS - 1] >= 0; i++) {
                trial.put(accumulator + i * Long.BYTES, Long.BYTES, less[i]);
            }
        }
    }

    static Trial ghash(Trial trial) {
        ghash(trial, trial.noise(BLOCK, 0), trial.noise(139 * BLOCK, 1), 139);
        ghash(trial, trial.ones(BLOCK, 0), trial.ones(75 * BLOCK, 0), 75);
        ghash(trial, trial.noise(BLOCK, 0), trial.noise(3 * BLOCK, 0), 3);
        return trial;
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

    static long subkeys(Trial trial, long key) {
        long subkeys = trial.zeros(SUBKEY_BYTES, 0);
        for (int at = 0; at < BLOCK; at += Long.BYTES) {
            trial.put(subkeys + at, Long.BYTES, trial.get(key + at, Long.BYTES));
        }
        return subkeys;
    }

    static void forgetPowers(Trial trial, long subkeys) {
        trial.fill(subkeys + BLOCK, SUBKEY_BYTES - BLOCK, 0);
    }

    static Trial digest(Trial trial, int blockBytes, int stateBytes) {
        trial.run(trial.noise(3 * blockBytes, 3), trial.noise(stateBytes, 0), 3);
        trial.run(trial.ones(2 * blockBytes, 0), trial.ones(stateBytes, 0), 2);
        return trial;
    }

    /** The rates of SHAKE128, SHA3-256 and SHA3-512, and the bare permutation. */
    static Trial keccak(Trial trial) {
        trial.run(trial.noise(2 * 168, 3), trial.noise(KECCAK_BYTES, 0), 2, 168);
        trial.run(trial.noise(2 * 136, 0), trial.noise(KECCAK_BYTES, 0), 2, 136);
        trial.run(trial.ones(72, 0), trial.zeros(KECCAK_BYTES, 0), 1, 72);
        long lanes = trial.noise(KECCAK_BYTES, 0);
        trial.run(lanes, lanes, 1, 0);
        return trial;
    }
}
