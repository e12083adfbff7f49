// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

/** Arithmetic modulo x^8 + x^4 + x^3 + x + 1, and the tables that FIPS 197 defines by it. */
final class AesField {
    /** The constant term of the S-box's affine map. */
    static final int AFFINE_CONSTANT = 0x63;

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

    /** The S-box, or its inverse. As 3 generates the field, 3^i and 3^(255-i) are each other's reciprocals. */
    static byte[] sbox(boolean encrypt) {
        int[] powers = new int[256];
        powers[0] = 1;
        for (int i = 1; i < powers.length; i++) {
            powers[i] = multiply(powers[i - 1], 3);
        }
        byte[] box = new byte[256];
        for (int i = 0; i < box.length; i++) {
            int input = i == 0 ? 0 : powers[i];
            int reciprocal = i == 0 ? 0 : powers[255 - i];
            int spread = reciprocal ^ reciprocal << 1 ^ reciprocal << 2 ^ reciprocal << 3 ^ reciprocal << 4;
            int output = (spread ^ spread >> 8 ^ AFFINE_CONSTANT) & 0xff;
            box[encrypt ? input : output] = (byte) (encrypt ? output : input);
        }
        return box;
    }

    /** Entry 256 r + b: what a byte b in row r adds to its column through the S-box and the mixing, as a big-endian word. */
    static int[] roundTables(byte[] sbox, boolean encrypt) {
        int[] factors = encrypt ? new int[] {2, 1, 1, 3} : new int[] {14, 9, 13, 11};
        int[] tables = new int[4 * 256];
        for (int index = 0; index < 256; index++) {
            int column = 0;
            for (int factor : factors) {
                column = column << 8 | multiply(sbox[index] & 0xff, factor);
            }
            for (int row = 0; row < 4; row++) {
                tables[256 * row + index] = column >>> 8 * row | column << 32 - 8 * row;
            }
        }
        return tables;
    }
}
