// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.runtime;

/** The key schedules of FIPS 197 in the JDK's form, for the keys of its appendix C: the bytes 0, 1, 2 and so on. */
final class AesSchedule {
    private static final int[][] FORWARD = {expand(4), expand(6), expand(8)};

    /** Most programs need none. */
    private static final class Inverse {
        static final int[][] SCHEDULES = {invert(FORWARD[0]), invert(FORWARD[1]), invert(FORWARD[2])};
    }

    private AesSchedule() {
    }

    static int[] of(int keyWords, boolean inverse) {
        return (inverse ? Inverse.SCHEDULES : FORWARD)[keyWords / 2 - 2];
    }

    private static int[] expand(int keyWords) {
        int[] words = new int[4 * (keyWords + 7)];
        int roundConstant = 1;
        for (int i = 0; i < words.length; i++) {
            if (i < keyWords) {
                words[i] = 0x00010203 + 0x04040404 * i;
            } else if (i % keyWords == 0) {
                words[i] = words[i - keyWords] ^ substitute(Integer.rotateLeft(words[i - 1], Byte.SIZE)) ^ roundConstant << 24;
                roundConstant = times(roundConstant, 2);
            } else {
                words[i] = words[i - keyWords] ^ (keyWords == 8 && i % keyWords == 4 ? substitute(words[i - 1]) : words[i - 1]);
            }
        }
        return words;
    }

    /** The key that decryption uses last stays first. The others follow in the order of their use, the inner ones through InvMixColumns. */
    private static int[] invert(int[] forward) {
        int[] words = new int[forward.length];
        for (int i = 0; i < words.length; i++) {
            int word = forward[i < 4 ? i : forward.length - (i & -4) + i % 4];
            words[i] = i < 8 ? word : times(word, 0x0e0e0e0e) ^ Integer.rotateLeft(times(word, 0x0b0b0b0b), 8)
                    ^ Integer.rotateLeft(times(word, 0x0d0d0d0d), 16) ^ Integer.rotateLeft(times(word, 0x09090909), 24);
        }
        return words;
    }

    /** The S-box on four bytes: the inverse, which is the power 254, then the affine map. */
    private static int substitute(int word) {
        int inverse = 0x01010101;
        int square = word;
        for (int i = 1; i < Byte.SIZE; i++) {
            square = times(square, square);
            inverse = times(inverse, square);
        }
        int sum = 0x63636363;
        for (int i = 0; i < 5; i++) {
            sum ^= inverse;
            inverse = (inverse & 0x7f7f7f7f) << 1 | inverse >>> 7 & 0x01010101;
        }
        return sum;
    }

    /** Four products in AES's field, a byte each. */
    private static int times(int left, int right) {
        int product = 0;
        for (int bit = Byte.SIZE - 1; bit >= 0; bit--) {
            product = (product & 0x7f7f7f7f) << 1 ^ (product >>> 7 & 0x01010101) * 0x1b ^ left & (right >>> bit & 0x01010101) * 0xff;
        }
        return product;
    }
}
