// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.poly1305.runtime;

import org.rvcrypto.graal.runtime.selftest.Cases;
import org.rvcrypto.graal.runtime.selftest.Trial;

/** The cases of Poly1305. */
public enum Poly1305Cases implements Cases {
    BLOCKS, TAG;

    private static final int BLOCK = 16;
    private static final int LIMBS = 5;
    private static final int LIMB_BITS = 26;
    private static final long LIMB = (1 << LIMB_BITS) - 1;
    /** The largest r that clamping leaves. */
    private static final long[] CLAMP = {0x3ffffff, 0x3ffff03, 0x3ffc0ff, 0x3f03fff, 0xfffff};

    @Override
    public void run(Trial trial) {
        if (this == BLOCKS) {
            poly1305(trial);
        } else {
            tags(trial);
        }
    }

    /** Of the accumulators on either side of the prime and of its double. */
    private static void tags(Trial trial) {
        for (int below : new int[] {6, 5, 11, 10}) {
            long a = trial.zeros(LIMBS * Long.BYTES, 0);
            long s = trial.noise(LIMBS * Long.BYTES, 0);
            for (int i = 0; i < LIMBS; i++) {
                trial.put(a + i * Long.BYTES, Long.BYTES, i == 0 ? LIMB + 1 - below : i == LIMBS - 1 && below >= 10 ? 2 * LIMB + 1 : LIMB);
                trial.put(s + i * Long.BYTES, Long.BYTES, trial.get(s + i * Long.BYTES, Long.BYTES) & (i == LIMBS - 1 ? LIMB >> 2 : LIMB));
            }
            trial.run(a, s, trial.noise(BLOCK, 4), trial.zeros(BLOCK, 4));
        }
    }

    private static void poly1305(Trial trial) {
        for (int blocks : new int[] {295, 3}) {
            poly1305(trial, trial.ones(blocks * BLOCK, 0), blocks, trial.ones(LIMBS * Long.BYTES, 0));
            poly1305(trial, trial.noise(blocks * BLOCK, 5), blocks, trial.noise(LIMBS * Long.BYTES, 0));
        }
        // With r = 1 the accumulator is a plain sum, whose carries run through all its limbs.
        long one = trial.zeros(LIMBS * Long.BYTES, 0);
        trial.put(one, Long.BYTES, 1);
        poly1305(trial, trial.ones(4 * BLOCK, 0), 4, one);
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
}
