// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve.field;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;

/** The ways to move what has overflowed a limb into the next. */
final class Carries {
    private final Field field;
    private final Formula formula;
    private final int top;
    private Term mask;

    Carries(Field field, Formula formula) {
        this.field = field;
        this.formula = formula;
        top = field.limbs() - 1;
    }

    Term lowBits(Term limb) {
        mask = mask == null ? formula.number(field.mask()) : mask;
        return limb.and(mask);
    }

    /** One step for all limbs at once. What leaves the top comes back in as that many times the modulus's distance from its power of two. */
    List<Term> reduce(List<Term> sums) {
        List<Term> limbs = new ArrayList<>(sums);
        Term excess = limbs.get(top).shiftSigned(field.topBits());
        limbs.set(top, field.topBits() == field.bits() ? lowBits(limbs.get(top)) : limbs.get(top).minus(excess.shiftLeft(field.topBits())));
        long[] distance = field.balanced(BigInteger.ONE.shiftLeft(field.modulus().bitLength()).subtract(field.modulus()));
        List<Term> result = new ArrayList<>();
        for (int i = 0; i <= top; i++) {
            // A small distance needs no carry of its own.
            boolean isLate = field.fold() != 0;
            Term share = distance[i] == 0 ? null : distance[i] == 1 ? excess : excess.times(formula.number(distance[i]));
            limbs.set(i, share == null || isLate ? limbs.get(i) : limbs.get(i).plus(share));
            Term own = i < top ? lowBits(limbs.get(i)) : limbs.get(i);
            result.add(i > 0 ? own.plus(limbs.get(i - 1).shiftSigned(field.bits())) : isLate ? own.plus(share) : own);
        }
        return result;
    }

    /** From the lowest limb up, which leaves the sign in the highest. */
    List<Term> ripple(List<Term> sums) {
        List<Term> limbs = new ArrayList<>(sums);
        for (int i = 0; i < top; i++) {
            limbs.set(i + 1, limbs.get(i + 1).plus(limbs.get(i).shiftSigned(field.bits())));
            limbs.set(i, lowBits(limbs.get(i)));
        }
        return limbs;
    }

    /** A reduced number lies between -p and 2p. So p comes off once, and goes back on twice if the number is negative. */
    List<Term> normalise(List<Term> reduced) {
        long[] modulus = field.balanced(field.modulus().subtract(BigInteger.ONE.shiftLeft(field.modulus().bitLength())));
        modulus[top] += 1L << field.topBits();
        List<Term> limbs = withModulus(reduced, modulus, (limb, part) -> limb.minus(part));
        for (int round = 0; round < 2; round++) {
            Term isNegative = limbs.getLast().shiftSigned(Long.SIZE - 1);
            limbs = withModulus(limbs, modulus, (limb, part) -> limb.plus(part.and(isNegative)));
        }
        return limbs;
    }

    private List<Term> withModulus(List<Term> limbs, long[] modulus, BinaryOperator<Term> combine) {
        return ripple(IntStream.rangeClosed(0, top).mapToObj(i -> modulus[i] == 0 ? limbs.get(i) : combine.apply(limbs.get(i),
                formula.constant(modulus[i]))).toList());
    }
}
