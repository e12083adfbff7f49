// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.vector;

import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * The AES S-box and its inverse as tables of 16 entries, by the method of M. Hamburg, "Accelerating AES with Vector Permute Instructions",
 * CHES 2009.
 *
 * <p>Take p outside the subfield GF(16) whose trace p + p^16 and norm p^17 are the same element a, and write a byte as x = ip + k with i and
 * k in GF(16). Its <em>tower form</em> has i in the high nibble and k in the low one. With j = i + k and N = x^17 = ai^2 + aik + k^2,
 * <pre>
 *     u = 1 / (1/i + a/k) + j = N / (k + ai)
 *     v = 1 / (1/j + a/k) + i = N / (k + aj)
 *     1/x = (ip^16 + k) / N = (c + p^16/a) / u + c / v,  where c = 1/a + p^16/a^2
 * </pre>
 * So any linear function of 1/x is a look-up by u plus a look-up by v. Zeros need no special case if 1/0 is infinite and every look-up by an
 * infinite value gives 0. Here bit 4 marks infinity, so a table must read as 0 at 16 to 31.
 */
final class NibbleTables {
    /** What the S-box adds after its linear map. MixColumns keeps it as it is, so the round keys can carry it. */
    static final int SBOX_CONSTANT = 0x63;
    static final int INFINITE = 16;

    private static final int ORDER = 255;

    private final boolean encrypt;
    private final int[] powers = new int[ORDER];
    private final int[] logarithms = new int[256];
    /** The element of GF(16) that a nibble stands for. */
    private final int[] subfield = new int[16];
    private final int[] towerForms = new int[256];
    private final int a;
    private final int weightOfU;
    private final int weightOfV;

    NibbleTables(boolean encrypt) {
        this.encrypt = encrypt;
        int power = 1;
        for (int exponent = 0; exponent < ORDER; exponent++) {
            powers[exponent] = power;
            logarithms[power] = exponent;
            power ^= power << 1 ^ (power >> 7) * 0x11b;
        }
        for (int nibble = 1; nibble < 16; nibble++) {
            subfield[nibble] = subfield[nibble & nibble - 1] ^ powers[17 * Integer.numberOfTrailingZeros(nibble)];
        }
        int p = 1;
        while ((p ^ conjugate(p)) != times(p, conjugate(p))) {
            p++;
        }
        for (int form = 0; form < 256; form++) {
            towerForms[times(subfield[form >> 4], p) ^ subfield[form & 15]] = form;
        }
        a = p ^ conjugate(p);
        weightOfV = over(1 ^ over(conjugate(p), a), a);
        weightOfU = weightOfV ^ over(conjugate(p), a);
    }

    /** By the high and the low nibble of a byte of state: the tower form of what the next S-box inverts, once the constant is added. */
    List<byte[]> entry() {
        return List.of(table(nibble -> linearEntry(nibble << 4)), table(nibble -> linearEntry(nibble) ^ entryConstant()));
    }

    /** What {@link #entry} makes of zero. */
    int entryConstant() {
        return linearEntry(SBOX_CONSTANT);
    }

    /** 1/n and a/n. */
    List<byte[]> quotients() {
        return List.of(quotient(1), quotient(a));
    }

    /** By u and v: a multiple of the S-box's output, in the form that {@link #entry} gives, without any constant. */
    List<byte[]> multiple(int factor) {
        return ofOutput(output -> linearEntry(times(factor, output)));
    }

    /** By u and v: the S-box's output as a plain byte, without its constant. */
    List<byte[]> exit() {
        return ofOutput(output -> output);
    }

    /** For a gather: every byte takes the one so many rows below it, after which ShiftRows or its inverse follows if asked for. */
    byte[] rotation(int rows, boolean shiftRows) {
        int columnsPerRow = !shiftRows ? 0 : encrypt ? 1 : -1;
        return table(at -> 4 * (at / 4 + at % 4 * columnsPerRow & 3) + (at + rows) % 4);
    }

    static byte[] table(IntUnaryOperator entries) {
        byte[] table = new byte[16];
        for (int index = 0; index < table.length; index++) {
            table[index] = (byte) entries.applyAsInt(index);
        }
        return table;
    }

    private byte[] quotient(int dividend) {
        return table(nibble -> nibble == 0 ? INFINITE : towerForms[over(dividend, subfield[nibble])]);
    }

    private List<byte[]> ofOutput(IntUnaryOperator linear) {
        IntUnaryOperator ofInverse = encrypt ? linear.compose(NibbleTables::sboxMap) : linear;
        return List.of(share(weightOfU, ofInverse), share(weightOfV, ofInverse));
    }

    /** Neither u nor v is ever zero. */
    private byte[] share(int weight, IntUnaryOperator linear) {
        return table(nibble -> nibble == 0 ? 0 : linear.applyAsInt(over(weight, subfield[nibble])));
    }

    private int linearEntry(int value) {
        return towerForms[encrypt ? value : inverseSboxMap(value)];
    }

    private static int sboxMap(int value) {
        return value ^ rotate(value, 1) ^ rotate(value, 2) ^ rotate(value, 3) ^ rotate(value, 4);
    }

    private static int inverseSboxMap(int value) {
        return rotate(value, 1) ^ rotate(value, 3) ^ rotate(value, 6);
    }

    private static int rotate(int value, int bits) {
        return (value << bits | value >> 8 - bits) & 0xff;
    }

    private int conjugate(int unit) {
        return powers[16 * logarithms[unit] % ORDER];
    }

    private int times(int left, int right) {
        return left == 0 || right == 0 ? 0 : powers[(logarithms[left] + logarithms[right]) % ORDER];
    }

    private int over(int dividend, int unit) {
        return times(dividend, powers[(ORDER - logarithms[unit]) % ORDER]);
    }
}
