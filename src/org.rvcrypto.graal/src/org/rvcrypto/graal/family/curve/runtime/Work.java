// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve.runtime;

import java.math.BigInteger;
import java.util.Arrays;
import sun.security.util.ArrayUtil;

/**
 * The array of longs through which a curve's kernel takes and gives its numbers: an operation, and then numbers of up to six words, low first.
 * The kernel gives its results in the first two, and wipes the others. It returns 0, or -1 if it leaves the call to the JDK.
 */
public final class Work {
    public static final int MULTIPLY_BASE = 0;
    public static final int MULTIPLY = 1;
    public static final int DECODE = 2;
    public static final int SIGN = 3;
    public static final int VERIFY = 4;
    static final int OPERATIONS = 5;

    public static final int NUMBERS = 6;
    public static final int RESULTS = 2;
    public static final int MOST_WORDS = 6;
    public static final int LONGS = 1 + NUMBERS * MOST_WORDS;

    private Work() {
    }

    /** The index of a number's first word. */
    public static int at(int number) {
        return 1 + number * MOST_WORDS;
    }

    /** @param kept how many more numbers it has, which the kernel does not see */
    static long[] of(int operation, int kept) {
        long[] work = new long[at(NUMBERS + kept)];
        work[0] = operation;
        return work;
    }

    /** Into a number that is still zero, as in the next two. */
    static void putLittleEndian(long[] work, int number, byte[] bytes, int from, int length) {
        for (int i = 0, at = at(number); i < length; i++) {
            work[at + (i >> 3)] |= (bytes[from + i] & 0xffL) << i * Byte.SIZE;
        }
    }

    static void putBigEndian(long[] work, int number, byte[] bytes, int from, int length) {
        for (int i = 0, at = at(number); i < length; i++) {
            work[at + (i >> 3)] |= (bytes[from + length - 1 - i] & 0xffL) << i * Byte.SIZE;
        }
    }

    /** Returns false if it is negative, or has more bits. */
    static boolean put(long[] work, int number, BigInteger value, int bits) {
        if (value == null || value.getClass() != BigInteger.class || value.signum() < 0 || value.bitLength() > bits) {
            return false;
        }
        byte[] bytes = value.toByteArray();
        int length = Math.min(bytes.length, bits + Byte.SIZE - 1 >> 3);
        putBigEndian(work, number, bytes, bytes.length - length, length);
        Arrays.fill(bytes, (byte) 0);
        return true;
    }

    /** The number is wiped, here and in the next. */
    static byte[] takeLittleEndian(long[] work, int number, int length) {
        byte[] bytes = new byte[length];
        for (int i = 0, at = at(number); i < length; i++) {
            bytes[i] = (byte) (work[at + (i >> 3)] >>> i * Byte.SIZE);
        }
        Arrays.fill(work, at(number), at(number + 1), 0);
        return bytes;
    }

    static byte[] takeBigEndian(long[] work, int number, int length) {
        byte[] bytes = takeLittleEndian(work, number, length);
        ArrayUtil.reverse(bytes);
        return bytes;
    }

    /** A scalar of 255 bits, as RFC 7748 and RFC 8032 do. */
    static void clamp(long[] work, int number) {
        work[at(number)] &= -8;
        work[at(number) + 3] = work[at(number) + 3] & Long.MAX_VALUE | 1L << Long.SIZE - 2;
    }

    static boolean isZero(long[] work, int number) {
        long bits = 0;
        for (int i = at(number); i < at(number + 1); i++) {
            bits |= work[i];
        }
        return bits == 0;
    }
}
