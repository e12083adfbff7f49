// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.bignum.runtime;

import org.rvcrypto.graal.runtime.selftest.Cases;
import org.rvcrypto.graal.runtime.selftest.Trial;

/** The cases of the big numbers. Each routine gets noise, and operands whose bits are all set. */
public enum NumberCases implements Cases {
    MULTIPLY, SQUARE, MULTIPLY_ADD, MONTGOMERY_MULTIPLY, MONTGOMERY_SQUARE, P256_MULTIPLY, POWER;

    private static final int INT = Integer.BYTES;
    /** Odd, so that the top limb of 64 bits is half empty, and no multiple of a loop's unrolling. */
    private static final int ODD = 45;
    /** 1024 bits. */
    private static final int EVEN = 32;
    private static final int LIMBS = 5;

    @Override
    public void run(Trial trial) {
        switch (this) {
            case MULTIPLY -> multiply(trial);
            case SQUARE -> square(trial);
            case MULTIPLY_ADD -> multiplyAdd(trial);
            case MONTGOMERY_MULTIPLY -> montgomery(trial, false);
            case MONTGOMERY_SQUARE -> montgomery(trial, true);
            case POWER -> power(trial);
            default -> p256(trial);
        }
    }

    /** A square and a product, of noise and of a number whose bits are nearly all set. */
    private static void power(Trial trial) {
        int limbs = 3 * PowerWork.BLOCK_LIMBS;
        int first = PowerWork.FIRST_FREE;
        long work = trial.zeros((PowerWork.at(PowerWork.SLOTS, limbs) + 1) * Long.BYTES, 0);
        long noise = trial.noise(limbs * Long.BYTES, 0);
        for (int i = 0; i < limbs; i++) {
            int unused = Long.SIZE - PowerWork.LIMB_BITS + (i == limbs - 1 ? 2 : 0);
            long some = trial.get(noise + i * Long.BYTES, Long.BYTES);
            trial.put(work + (PowerWork.at(PowerWork.MODULUS, limbs) + i) * Long.BYTES, Long.BYTES, (some | Long.MIN_VALUE) >>> unused | 1);
            trial.put(work + (PowerWork.at(first, limbs) + i) * Long.BYTES, Long.BYTES, -1L >>> unused);
            trial.put(work + (PowerWork.at(first + 1, limbs) + i) * Long.BYTES, Long.BYTES, some * some >>> unused);
        }
        trial.put(work + PowerWork.LIMBS * Long.BYTES, Long.BYTES, limbs);
        trial.put(work + PowerWork.INVERSE * Long.BYTES, Long.BYTES, PowerWork.inverse(trial.get(work + PowerWork.HEADER * Long.BYTES, Long.BYTES)));
        trial.put(work + PowerWork.STEPS_LEFT * Long.BYTES, Long.BYTES, 1);
        trial.put(work + PowerWork.at(PowerWork.SLOTS, limbs) * Long.BYTES, Long.BYTES,
                PowerWork.step(first + 1, first, first + 2, 2, first, first + 3));
        trial.runForResult(work);
    }

    private static void multiply(Trial trial) {
        trial.run(trial.noise(ODD * INT, INT), ODD, trial.noise(22 * INT, 0), 22, trial.noise((ODD + 22) * INT, 0));
        trial.run(trial.noise(7 * INT, 0), 7, trial.noise(ODD * INT, 0), ODD, trial.noise((7 + ODD) * INT, 0));
        trial.run(trial.ones(EVEN * INT, 0), EVEN, trial.ones(EVEN * INT, 0), EVEN, trial.noise(2 * EVEN * INT, 0));
    }

    private static void square(Trial trial) {
        trial.run(trial.noise(ODD * INT, INT), ODD, trial.noise(2 * ODD * INT, 0));
        trial.run(trial.ones(EVEN * INT, 0), EVEN, trial.noise(2 * EVEN * INT, 0));
    }

    private static void multiplyAdd(Trial trial) {
        trial.runForResult(trial.noise(ODD * INT, INT), trial.noise(ODD * INT, 0), ODD, 0x9e3779b9);
        trial.runForResult(trial.ones(EVEN * INT, 0), trial.ones(EVEN * INT, 0), EVEN, -1);
    }

    private static void montgomery(Trial trial, boolean squaring) {
        for (int ints : new int[] {ODD + 1, 6}) {
            long n = trial.noise(ints * INT, 0);
            long x = trial.noise(ints * INT, 0);
            long y = trial.noise(ints * INT, 0);
            trial.put(n, INT, -1);
            montgomery(trial, x, squaring ? 0 : y, n, ints);
        }
        long largest = trial.ones(EVEN * INT, 0);
        trial.put(largest + (EVEN - 1) * INT, INT, -2);
        montgomery(trial, largest, squaring ? 0 : largest, trial.ones(EVEN * INT, 0), EVEN);
    }

    /** Makes n odd. There is no y in a square. */
    private static void montgomery(Trial trial, long x, long y, long n, int ints) {
        long last = n + (ints - 1) * INT;
        trial.put(last, INT, trial.get(last, INT) | 1);
        long low = trial.get(last - INT, INT) << Integer.SIZE | trial.get(last, INT);
        // Newton's method doubles the right bits, of which there are three at first.
        long inverse = low;
        for (int i = 0; i < 5; i++) {
            inverse *= 2 - low * inverse;
        }
        long product = trial.noise(ints * INT, 0);
        if (y == 0) {
            trial.run(x, n, ints, -inverse, product);
        } else {
            trial.run(x, y, n, ints, -inverse, product);
        }
    }

    /** Factors of 256 bits, then full limbs, then the widest that the contract allows. */
    private static void p256(Trial trial) {
        int bytes = LIMBS * Long.BYTES;
        for (int i = 0; i < 4; i++) {
            p256(trial, trial.noise(bytes, 0), trial.noise(bytes, 0), 52, 48);
        }
        p256(trial, trial.ones(bytes, 0), trial.ones(bytes, 0), 52, 48);
        p256(trial, trial.ones(bytes, 0), trial.noise(bytes, 0), 52, 52);
        p256(trial, trial.ones(bytes, 0), trial.ones(bytes, 0), 56, 56);
    }

    private static void p256(Trial trial, long x, long y, int limbBits, int topBits) {
        for (int i = 0; i < 2 * LIMBS; i++) {
            long limb = (i < LIMBS ? x : y) + i % LIMBS * Long.BYTES;
            trial.put(limb, Long.BYTES, trial.get(limb, Long.BYTES) >>> Long.SIZE - (i % LIMBS == LIMBS - 1 ? topBits : limbBits));
        }
        trial.run(x, y, trial.zeros(LIMBS * Long.BYTES, 0));
    }
}
