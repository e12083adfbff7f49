// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve.field;

import java.math.BigInteger;
import java.util.stream.IntStream;

/**
 * A prime field in signed limbs, low first. RISC-V has no carry flag, so the limbs leave spare bits, and sums and differences carry nothing.
 *
 * @param bits those of a limb
 * @param fold c if the modulus is 2^(limbs bits) - c. With 0, numbers are in Montgomery's form.
 * @param weight how many reduced numbers a factor may be the sum of
 */
public record Field(BigInteger modulus, int limbs, int bits, int fold, int weight) {
    /** What a carry may leave above or below a limb's own bits. */
    private static final long SLACK = 1 << 16;
    /** A left factor is shifted up to three bits below the top, and keeps its sign. */
    private static final int WEIGHT = 3;
    private static final int HEAVIEST_SUM = 24;

    public static Field folding(int limbs, int bits, int fold) {
        return new Field(BigInteger.ONE.shiftLeft(limbs * bits).subtract(BigInteger.valueOf(fold)), limbs, bits, fold, WEIGHT);
    }

    /** For 256 or 384 bits. */
    public static Field montgomery(BigInteger modulus) {
        return modulus.bitLength() <= 256 ? new Field(modulus, 5, 54, 0, WEIGHT) : new Field(modulus, 7, 56, 0, WEIGHT);
    }

    /** A product comes out divided by this. */
    public BigInteger radix() {
        return BigInteger.ONE.shiftLeft(fold == 0 ? limbs * bits : 0);
    }

    /** How many words of 64 bits a packed number has. */
    public int words() {
        return Math.ceilDiv(modulus.bitLength(), Long.SIZE);
    }

    public int bytes() {
        return limbs * Long.BYTES;
    }

    /** Those of a number from 0 up to the modulus's power of two, with no carry pending. */
    public Bounds plain() {
        return new Bounds(0, mask(), 0, (1L << topBits()) - 1);
    }

    /** What a product and a carry leave. */
    public Bounds reduced() {
        return plain().plus(Bounds.within(SLACK, fold == 0 ? 1L << topBits() - 2 : SLACK));
    }

    /** What a product takes. */
    public Bounds factor() {
        long reach = (2L * weight + 1) << bits - 1;
        return Bounds.within(reach, fold == 0 ? weight + 2L << topBits() : reach);
    }

    /** What a carry takes. */
    public Bounds anySum() {
        return Bounds.within((long) HEAVIEST_SUM << bits, (long) HEAVIEST_SUM << topBits());
    }

    /** The limbs by which the field holds this value. */
    public long[] represent(BigInteger value) {
        return split(value.multiply(radix()).mod(modulus));
    }

    long[] split(BigInteger number) {
        return IntStream.range(0, limbs).mapToLong(i -> number.shiftRight(i * bits).longValue() & mask()).toArray();
    }

    /** Each is as close to zero as it can be, which leaves few for a sparse number. */
    long[] balanced(BigInteger number) {
        long[] digits = new long[limbs];
        BigInteger rest = number;
        for (int i = 0; i < limbs; i++) {
            digits[i] = rest.longValue() << Long.SIZE - bits >> Long.SIZE - bits;
            rest = rest.subtract(BigInteger.valueOf(digits[i])).shiftRight(bits);
        }
        return digits;
    }

    int topBits() {
        return modulus.bitLength() - (limbs - 1) * bits;
    }

    long mask() {
        return (1L << bits) - 1;
    }
}
