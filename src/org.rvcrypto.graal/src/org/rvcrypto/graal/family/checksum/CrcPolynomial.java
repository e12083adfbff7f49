// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.checksum;

import java.util.List;

/**
 * The algebra of a reflected 32-bit CRC. In a reflected value of n bits, bit i is the coefficient of x^(n-1-i); a little-endian load of
 * message bytes is in that form already. The CRC of a message M is M * x^32 mod P.
 */
public enum CrcPolynomial {
    IEEE(0x04c11db7), CASTAGNOLI(0x1edc6f41);

    private final int reflected;

    CrcPolynomial(int lowCoefficients) {
        reflected = Integer.reverse(lowCoefficients);
    }

    /** value * x^n mod P, both reflected in 32 bits. */
    int timesPowerOfX(int value, int n) {
        int result = value;
        for (int i = 0; i < n; i++) {
            result = result >>> 1 ^ -(result & 1) & reflected;
        }
        return result;
    }

    /** x^n mod P, reflected in 32 bits. */
    int powerOfX(int n) {
        return timesPowerOfX(1 << 31, n);
    }

    /**
     * The lags of a multiple that is cheap on 64-bit words: few of them, short, with only two remainders modulo 64 besides 0. They come from a
     * meet-in-the-middle search of all such sets below 20 words, for the fewest instructions in {@link CrcSparse} and then the smallest window.
     */
    List<Integer> lagsWithFewShifts() {
        return verified(switch (this) {
            case IEEE -> List.of(180, 195, 259, 512, 576, 579);
            case CASTAGNOLI -> List.of(193, 321, 384, 705, 788);
        });
    }

    /** The lags of a multiple for {@link CrcVector}: of all sets between 128 and 330, one with the fewest lags and then the shortest last one. */
    List<Integer> longLags() {
        return verified(switch (this) {
            case IEEE -> List.of(145, 183, 211, 300);
            case CASTAGNOLI -> List.of(154, 177, 183, 258, 290);
        });
    }

    /** Ascending lags up to n stand for x^n + the sum of x^(n - lag), which P must divide. */
    private List<Integer> verified(List<Integer> lags) {
        int remainder = powerOfX(0);
        int previous = 0;
        for (int lag : lags) {
            remainder = timesPowerOfX(remainder, lag - previous) ^ powerOfX(0);
            previous = lag;
        }
        if (remainder != 0) {
            throw new IllegalStateException("the lags " + lags + " give no multiple of " + this);
        }
        return lags;
    }

    /** P with its leading term, reflected in 33 bits. For a quotient q, clmulh(q, this) is the remainder. */
    long divisor() {
        return Integer.toUnsignedLong(reflected) << 1 | 1;
    }

    /** The top 64 coefficients of x^96 / P, reflected. For 64 message bits s, clmul(s, this) is the quotient of s * x^32 by P. */
    long reciprocal() {
        long quotient = 0;
        long remainder = 1;
        for (int i = 0; i < Long.SIZE; i++) {
            quotient |= (remainder & 1) << i;
            remainder = (remainder ^ -(remainder & 1) & divisor()) >>> 1;
        }
        return quotient;
    }
}
