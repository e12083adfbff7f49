// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.crc;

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
