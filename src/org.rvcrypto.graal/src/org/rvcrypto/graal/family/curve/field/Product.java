// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve.field;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;

/** One product in a {@link Field}, a row at a time. A folding field wraps each row round at once. Any other clears a column after each row. */
final class Product {
    /** A limb of the right factor, times a small number. */
    private record Multiple(int limb, int times) {
    }

    private final Field field;
    private final Formula formula;
    private final Carries carries;
    private final Columns columns;
    private final int limbs;
    private final Map<Multiple, Term> multiples = new HashMap<>();
    private List<Term> right;
    private Term fold;

    Product(Field field, Formula formula, Carries carries) {
        this.field = field;
        this.formula = formula;
        this.carries = carries;
        columns = new Columns(field);
        limbs = field.limbs();
    }

    /** The right factor may have fewer limbs. */
    List<Term> of(IntFunction<Term> left, List<Term> rightLimbs) {
        right = rightLimbs;
        for (int i = 0; i < limbs; i++) {
            Columns.Left row = columns.left(left.apply(i));
            for (int j = 0; j < right.size(); j++) {
                add(i, row, j, 1);
            }
            clear(i);
        }
        return result();
    }

    /** Each pair of limbs is multiplied once. */
    List<Term> ofItself(IntFunction<Term> limb) {
        right = IntStream.range(0, limbs).mapToObj(limb).toList();
        for (int i = 0; i < limbs; i++) {
            Columns.Left row = columns.left(columns.rightShift() > 0 && i > 0 ? limb.apply(i) : right.get(i));
            for (int j = i; j < limbs; j++) {
                if (j == i && columns.rightShift() > 0) {
                    columns.addProduct(2 * i, row, row.forLow());
                } else {
                    add(i, row, j, j == i ? 1 : 2);
                }
            }
            clear(i);
        }
        return result();
    }

    private void add(int i, Columns.Left row, int j, int times) {
        boolean wraps = field.fold() != 0 && i + j >= limbs;
        columns.addProduct(wraps ? i + j - limbs : i + j, row, multiple(new Multiple(j, wraps ? -times : times)));
    }

    /** A negative number of times stands for the folded limb. */
    private Term multiple(Multiple wanted) {
        if (!multiples.containsKey(wanted)) {
            multiples.put(wanted, wanted.times < 0 ? folded(multiple(new Multiple(wanted.limb, -wanted.times)))
                    : right.get(wanted.limb).shiftLeft(columns.rightShift() + wanted.times - 1));
        }
        return multiples.get(wanted);
    }

    private Term folded(Term value) {
        fold = fold == null ? formula.number(field.fold()) : fold;
        return value.times(fold);
    }

    /** Adds the multiple of the modulus that leaves nothing in the column but a carry. */
    private void clear(int column) {
        if (field.fold() != 0) {
            return;
        }
        long[] modulus = field.balanced(field.modulus());
        long inverse = field.modulus().negate().modInverse(BigInteger.ONE.shiftLeft(field.bits())).longValue();
        if (LongStream.of(modulus).filter(limb -> limb != 0).count() > 4) {
            // So many constants would crowd the sums out of the registers.
            formula.forgetConstants();
        }
        Term sum = columns.take(column);
        Term times = carries.lowBits(inverse == 1 ? sum : sum.times(formula.constant(inverse)));
        Columns.Left row = columns.left(times);
        for (int j = inverse == 1 ? 1 : 0; j < limbs; j++) {
            if (Long.bitCount(Math.abs(modulus[j])) == 1) {
                columns.addShifted(column + j, times, modulus[j]);
            } else if (modulus[j] != 0) {
                columns.addProduct(column + j, row, formula.constant(modulus[j] << columns.rightShift()));
            }
        }
        columns.add(column, sum);
        columns.add(column + 1, columns.take(column).shiftSigned(field.bits()));
    }

    private List<Term> result() {
        if (field.fold() == 0) {
            return carries.ripple(IntStream.range(limbs, 2 * limbs).mapToObj(columns::take).toList());
        }
        List<Term> sums = new ArrayList<>(IntStream.range(0, limbs).mapToObj(columns::take).toList());
        sums.set(0, sums.getFirst().plus(folded(columns.take(limbs))));
        return carries.reduce(sums);
    }
}
