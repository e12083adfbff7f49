// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve.field;

import static org.rvcrypto.graal.asm.RegisterOp.*;

import org.rvcrypto.graal.kernel.formula.Term;

/**
 * Sums of products of limbs, by their places. A product is cut into a low and a high part by {@code mul} and {@code mulh} of shifted factors.
 *
 * <p>Where the registers allow, the low parts are summed unshifted, modulo 2^64. Taking the sum of the high parts off again then leaves the
 * true sum, and saves a shift a product.
 */
final class Columns {
    /** A left factor, as the two instructions take it. */
    record Left(Term forLow, Term forHigh) {
    }

    private static final int MOST_LIMBS_FOR_TWO_SUMS = 5;
    /** With two sums, products are cut so many bits above the limb, since a left factor has no room for a longer shift. */
    private static final int HEADROOM = 3;

    private final int bits;
    private final boolean hasTwoSums;
    private final Term[] low;
    private final Term[] high;

    Columns(Field field) {
        bits = field.bits();
        hasTwoSums = field.limbs() <= MOST_LIMBS_FOR_TWO_SUMS;
        low = new Term[2 * field.limbs() + 1];
        high = new Term[low.length];
    }

    Left left(Term limb) {
        Term shifted = limb.shiftLeft(hasTwoSums ? Long.SIZE - bits - HEADROOM : (Long.SIZE - bits) / 2);
        return new Left(hasTwoSums ? limb : shifted, shifted);
    }

    /** By how much a right factor must be shifted. */
    int rightShift() {
        return hasTwoSums ? 0 : (Long.SIZE - bits + 1) / 2;
    }

    void addProduct(int column, Left left, Term right) {
        addParts(column, left.forLow.times(right), left.forHigh.apply(MULH, right), false);
    }

    /** The same for a limb times a power of two, or its negative. */
    void addShifted(int column, Term limb, long power) {
        int distance = Long.numberOfTrailingZeros(power);
        addParts(column, limb.shiftLeft(hasTwoSums ? distance : distance + Long.SIZE - bits),
                limb.shiftSigned(bits + (hasTwoSums ? HEADROOM : 0) - distance), power < 0);
    }

    void add(int column, Term value) {
        accumulate(low, column, value, false);
    }

    /** Empties the column, and returns its sum. The high parts go to the next. Null stands for zero. */
    Term take(int column) {
        Term sum = low[column];
        if (high[column] != null) {
            sum = sum.minus(high[column].shiftLeft(bits + HEADROOM));
            low[column + 1] = low[column + 1] == null ? high[column].shiftLeft(HEADROOM) : high[column].shiftAndAdd(HEADROOM, low[column + 1]);
        }
        low[column] = null;
        high[column] = null;
        return sum;
    }

    private void addParts(int column, Term lowPart, Term highPart, boolean negated) {
        accumulate(low, column, hasTwoSums ? lowPart : lowPart.shiftRight(Long.SIZE - bits), negated);
        accumulate(hasTwoSums ? high : low, hasTwoSums ? column : column + 1, highPart, negated);
    }

    private static void accumulate(Term[] sums, int column, Term value, boolean negated) {
        if (sums[column] == null) {
            sums[column] = negated ? value.negated() : value;
        } else {
            sums[column] = negated ? sums[column].minus(value) : sums[column].plus(value);
        }
    }
}
