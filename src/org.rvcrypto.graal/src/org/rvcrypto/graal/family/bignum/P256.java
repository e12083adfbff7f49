// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.bignum;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.LD;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Core;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * The Montgomery product modulo p = 2^256 - 2^224 + 2^192 + 2^96 - 1, in the JDK's five limbs of 52 bits. The sums have 12 spare bits, so
 * nothing carries until the end. As p is -1 modulo 2^52, the low limb is itself the multiple of p that clears it.
 * Extensions: none.
 */
public final class P256 {
    private static final int LIMBS = 5;
    private static final int BITS = 52;
    private static final int SPARE = Long.SIZE - BITS;
    /** The limbs of p + 1, of which the last is no power of two. */
    private static final long[] PRIME_PLUS_ONE = {0, 1L << 96 - BITS, 0, 1L << 192 - 3 * BITS, (1L << 256 - 4 * BITS) - (1L << 224 - 4 * BITS)};

    /** The sums of the product, from the lowest up. Null stands for zero. */
    private final Term[] columns = new Term[2 * LIMBS];
    private final Formula formula;
    private Term topOfPrime;

    private P256(Formula formula) {
        this.formula = formula;
    }

    public static Kernel kernel() {
        return new Kernel("mul", Timing.CONSTANT, asm -> {
            Formula formula = new Formula(asm);
            new P256(formula).multiply(formula.take(A0), formula.take(A1), formula.take(A2));
            formula.emitFor(Core.inBursts(2 * LIMBS));
        });
    }

    private void multiply(Term x, Term y, Term product) {
        // Factors that are shifted by 12 bits between them make the two halves of a product meet at bit 52.
        List<Term> second = IntStream.range(0, LIMBS).mapToObj(j -> y.load(LD, j * Long.BYTES).shiftLeft(SPARE / 2)).toList();
        topOfPrime = formula.number(PRIME_PLUS_ONE[LIMBS - 1]);
        for (int i = 0; i < LIMBS; i++) {
            Term first = x.load(LD, i * Long.BYTES).shiftLeft(SPARE / 2);
            for (int j = 0; j < LIMBS; j++) {
                addProduct(i + j, first, second.get(j));
            }
            clearColumn(i);
        }
        Term mask = formula.number((1L << BITS) - 1);
        List<Term> result = carry(List.of(columns).subList(LIMBS, 2 * LIMBS), mask);
        List<Term> difference = carry(IntStream.range(0, LIMBS).mapToObj(j -> minusPrime(result.get(j), j)).toList(), mask);
        Term isNegative = difference.getLast().shiftSigned(Long.SIZE - 1);
        for (int j = 0; j < LIMBS; j++) {
            product.store(MemoryOp.SD, j * Long.BYTES, isNegative.choose(result.get(j), difference.get(j)));
        }
    }

    /** Adds m times p + 1 for the column's low bits m, and drops those. */
    private void clearColumn(int i) {
        Term m = columns[i].shiftLeft(SPARE);
        addProduct(i + LIMBS - 1, m, topOfPrime);
        add(i + 1, columns[i].shiftRight(BITS));
        for (int j = 0; j < LIMBS - 1; j++) {
            if (PRIME_PLUS_ONE[j] != 0) {
                int power = Long.numberOfTrailingZeros(PRIME_PLUS_ONE[j]);
                add(i + j, m.shiftLeft(power).shiftRight(SPARE));
                add(i + j + 1, m.shiftRight(Long.SIZE - power));
            }
        }
    }

    private void addProduct(int column, Term left, Term right) {
        Pair product = Pair.product(left, right);
        add(column, product.low().shiftRight(SPARE));
        add(column + 1, product.high());
    }

    private void add(int column, Term value) {
        columns[column] = columns[column] == null ? value : columns[column].plus(value);
    }

    private Term minusPrime(Term limb, int j) {
        return PRIME_PLUS_ONE[j] == 0 ? limb.plus(j == 0 ? 1 : 0) : limb.minus(j == LIMBS - 1 ? topOfPrime : formula.number(PRIME_PLUS_ONE[j]));
    }

    private static List<Term> carry(List<Term> sums, Term mask) {
        List<Term> limbs = new ArrayList<>(sums);
        for (int j = 0; j < LIMBS - 1; j++) {
            limbs.set(j + 1, limbs.get(j + 1).plus(limbs.get(j).shiftSigned(BITS)));
            limbs.set(j, limbs.get(j).and(mask));
        }
        return limbs;
    }
}
