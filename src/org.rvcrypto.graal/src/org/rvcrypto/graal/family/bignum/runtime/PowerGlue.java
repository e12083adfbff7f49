// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.bignum.runtime;

import java.math.BigInteger;
import java.util.Arrays;

/**
 * Between BigInteger.modPow and the kernel's {@link PowerWork}. The JDK's division gives a power of two, from which the kernel makes the
 * factor that brings the base into Montgomery's form. So no division sees a base that is below the modulus.
 */
public final class PowerGlue {
    /** No exponent so short is a secret. */
    private static final int LONGEST_PUBLIC = 32;
    private static final int WINDOW_BITS = 4;
    /** More would cost more than the division that they save. */
    private static final int MOST_SQUARINGS = 2;
    /** Slots: 1 and the base as they are, the result, and the base's powers from 0 to 15 in Montgomery's form. */
    private static final int ONE = PowerWork.FIRST_FREE;
    private static final int BASE = ONE + 1;
    private static final int POWER = ONE + 2;
    private static final int TABLE = ONE + 3;
    private static final int LAST = PowerWork.SLOTS - 1;
    private static final long MASK = (1L << PowerWork.LIMB_BITS) - 1;

    private PowerGlue() {
    }

    static long[] before(BigInteger modulus, BigInteger base, BigInteger exponent) {
        return isPlain(modulus) && isPlain(base) && isPlain(exponent) && exponent.signum() > 0 && modulus.signum() > 0 && modulus.testBit(0)
                ? work(modulus, base.signum() < 0 || base.compareTo(modulus) >= 0 ? base.mod(modulus) : base, exponent) : null;
    }

    static BigInteger after(long[] work, BigInteger modulus) {
        BigInteger power = take(work);
        return power.compareTo(modulus) < 0 ? power : power.subtract(modulus);
    }

    private static boolean isPlain(BigInteger number) {
        return number != null && number.getClass() == BigInteger.class;
    }

    private static long[] work(BigInteger modulus, BigInteger base, BigInteger exponent) {
        int limbs = Math.ceilDiv(modulus.bitLength() + 2, PowerWork.BLOCK_LIMBS * PowerWork.LIMB_BITS) * PowerWork.BLOCK_LIMBS;
        int bits = exponent.bitLength();
        int windows = Math.ceilDiv(bits, Long.SIZE) * (Long.SIZE / WINDOW_BITS);
        long[] work = new long[PowerWork.at(PowerWork.SLOTS, limbs) + windows + LONGEST_PUBLIC];
        work[PowerWork.LIMBS] = limbs;
        put(work, PowerWork.MODULUS, modulus);
        work[PowerWork.INVERSE] = PowerWork.inverse(work[PowerWork.at(PowerWork.MODULUS, limbs)]);
        // Each squaring doubles the excess over the radix, which must end as the radix again.
        int squarings = Math.min(Integer.numberOfTrailingZeros(limbs), MOST_SQUARINGS);
        int radixBits = limbs * PowerWork.LIMB_BITS;
        put(work, POWER, BigInteger.ONE.shiftLeft(radixBits + (radixBits >> squarings)).mod(modulus));
        put(work, BASE, base);
        work[PowerWork.at(ONE, limbs)] = 1;
        if (bits <= LONGEST_PUBLIC) {
            planByBits(work, exponent.longValue());
            add(work, PowerWork.step(BASE, BASE, BASE, squarings, POWER, TABLE + 1));
        } else {
            planByWindows(work, exponent.toByteArray(), windows);
            add(work, PowerWork.step(BASE, BASE, BASE, 0, POWER, TABLE + 1));
            add(work, PowerWork.step(ONE, ONE, ONE, 0, POWER, TABLE));
            add(work, PowerWork.step(POWER, POWER, POWER, squarings - 1, POWER, POWER));
        }
        return work;
    }

    /** Each plan is written from its last step to its first. The last product of an odd exponent needs the base anyway. */
    private static void planByBits(long[] work, long exponent) {
        int factor = exponent > 1 && exponent % 2 == 1 ? BASE : ONE;
        long rest = exponent;
        do {
            int squarings = rest == 1 ? 0 : Long.numberOfTrailingZeros(rest & -2);
            rest >>>= squarings;
            add(work, PowerWork.step(factor, factor, factor, squarings, rest > 1 ? POWER : TABLE + 1, POWER));
            factor = TABLE + 1;
        } while (rest > 1);
    }

    private static void planByWindows(long[] work, byte[] exponent, int windows) {
        add(work, PowerWork.step(ONE, ONE, ONE, 0, POWER, POWER));
        // Only the length decides which bytes are there.
        for (int i = 0; i < windows; i++) {
            int digit = i / 2 < exponent.length ? exponent[exponent.length - 1 - i / 2] >> i % 2 * WINDOW_BITS & 15 : 0;
            add(work, i == windows - 1 ? PowerWork.step(TABLE + digit, TABLE, LAST, 0, TABLE, POWER)
                    : PowerWork.step(TABLE + digit, TABLE, LAST, WINDOW_BITS, POWER, POWER));
        }
        Arrays.fill(exponent, (byte) 0);

        for (int slot = LAST; slot > TABLE + 1; slot--) {
            add(work, PowerWork.step(TABLE + 1, TABLE + 1, TABLE + 1, 0, slot - 1, slot));
        }
    }

    private static void add(long[] work, long step) {
        work[PowerWork.at(PowerWork.SLOTS, (int) work[PowerWork.LIMBS]) + (int) work[PowerWork.STEPS_LEFT]++] = step;
    }

    private static void put(long[] work, int slot, BigInteger number) {
        byte[] bytes = number.toByteArray();
        int at = PowerWork.at(slot, (int) work[PowerWork.LIMBS]);
        long limb = 0;
        for (int i = bytes.length - 1, filled = 0; i >= 0; i--) {
            limb |= (bytes[i] & 0xffL) << filled;
            filled += Byte.SIZE;
            if (filled >= PowerWork.LIMB_BITS) {
                work[at++] = limb & MASK;
                filled -= PowerWork.LIMB_BITS;
                limb = (bytes[i] & 0xff) >>> Byte.SIZE - filled;
            }
        }
        // Past the last limb there are only zeros.
        work[at] |= limb;
        Arrays.fill(bytes, (byte) 0);
    }

    /** The work is wiped. */
    private static BigInteger take(long[] work) {
        int limbs = (int) work[PowerWork.LIMBS];
        byte[] bytes = new byte[Math.ceilDiv(limbs * PowerWork.LIMB_BITS, Byte.SIZE)];
        for (int i = bytes.length - 1, at = PowerWork.at(POWER, limbs), used = 0; i >= 0; i--) {
            bytes[i] = (byte) (work[at] >>> used | (i == 0 ? 0 : work[at + 1]) << PowerWork.LIMB_BITS - used);
            used += Byte.SIZE;
            if (used >= PowerWork.LIMB_BITS) {
                used -= PowerWork.LIMB_BITS;
                at++;
            }
        }
        Arrays.fill(work, 0);
        BigInteger number = new BigInteger(1, bytes);
        Arrays.fill(bytes, (byte) 0);
        return number;
    }
}
