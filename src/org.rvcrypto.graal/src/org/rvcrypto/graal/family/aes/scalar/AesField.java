// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

/** Arithmetic modulo x^8 + x^4 + x^3 + x + 1. */
final class AesField {
    private static final int MODULUS = 0x11b;

    private AesField() {
    }

    static int multiply(int value, int factor) {
        int product = 0;
        int power = value;
        for (int rest = factor; rest != 0; rest >>= 1) {
            product ^= (rest & 1) * power;
            power = power << 1 ^ (power >> 7) * MODULUS;
        }
        return product;
    }
}
