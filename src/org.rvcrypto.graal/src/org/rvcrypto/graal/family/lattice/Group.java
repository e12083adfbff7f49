// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.lattice;

import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.math.BigInteger;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * One pass of a loop over groups of coefficients, which are ints. Its terms are single numbers of 64 bits, or vectors with a lane of 32 bits
 * for each of several groups. A formula must be right in both, so its values keep within an int unless said otherwise.
 */
final class Group {
    /** What {@link #times} multiplies by: the factor in Montgomery's form, negated, and that times the modulus's inverse. */
    record Factor(Term plain, Term scaled) {
    }

    final int q;

    private final Loop loop;
    private final int index;
    private final boolean isVector;
    private final BigInteger radix;
    private final BigInteger modulus;

    /** @param index among the groups that a scalar loop unrolls */
    Group(Loop loop, int index, int q) {
        this.loop = loop;
        this.index = index;
        this.q = q;
        isVector = loop.isVector;
        radix = BigInteger.ONE.shiftLeft(isVector ? Integer.SIZE : Long.SIZE);
        modulus = BigInteger.valueOf(q);
    }

    /** A value that is stored in the same place must depend on it. */
    Term get(int operand, int element) {
        return loop.load(MemoryOp.LW, operand, index, element);
    }

    /** The same without a sign. */
    Term getWord(int operand, int element) {
        return loop.load(MemoryOp.LWU, operand, index, element);
    }

    void set(int operand, int element, Term value) {
        loop.store(operand, index, element, value);
    }

    /** It keeps its register until its last use in this pass. */
    Term number(long value) {
        return loop.number(value);
    }

    Term plus(Term value, int addend) {
        return ImmediateOp.ADDI.accepts(addend) && !isVector ? value.plus(addend) : addend == 0 ? value : value.plus(number(addend));
    }

    Term and(Term value, int mask) {
        return ImmediateOp.ANDI.accepts(mask) && !isVector ? value.and(mask) : value.and(number(mask));
    }

    Term minus(int minuend, Term value) {
        return value.subtractedFrom(number(minuend));
    }

    /** The number where the value is negative, and elsewhere zero. */
    Term ifNegative(Term value, int number) {
        return and(value.shiftSigned(Integer.SIZE - 1), number);
    }

    /** From 0 up to q, of a value from -q up to q. */
    Term lifted(Term value) {
        return value.plus(ifNegative(value, q));
    }

    /** Rounded down, of a value that is not negative. */
    Term quotient(Term value, int divisor) {
        int extra = isVector ? Integer.SIZE - 1 - Integer.numberOfLeadingZeros(divisor) : 0;
        return value.apply(MULHU, number(radix.shiftLeft(extra).divide(BigInteger.valueOf(divisor)).longValue() + 1)).shiftRight(extra);
    }

    Factor factor(long factor) {
        return new Factor(isWide(false) ? number(plain(factor)) : null, number(scaled(factor)));
    }

    /** Another in each group. */
    Factor factor(IntToLongFunction ofGroup, boolean forAnyInt) {
        return new Factor(isWide(forAnyInt) ? loop.constant(index, group -> plain(ofGroup.applyAsLong(group))) : null,
                loop.constant(index, group -> scaled(ofGroup.applyAsLong(group))));
    }

    /**
     * The value is not negative, and below 20 q unless the factor is for any int. The product modulo q is below q. It is not negative if the
     * whole product fits a term, since its high half is then zero, and is otherwise above -q.
     */
    Term times(Term value, Factor factor) {
        Term reduced = value.times(factor.scaled).apply(MULHU, number(q));
        return factor.plain == null ? reduced : reduced.minus(value.apply(MULHU, factor.plain));
    }

    /** The same from 0 up to q. */
    Term leastTimes(Term value, Factor factor) {
        return factor.plain == null ? times(value, factor) : lifted(times(value, factor));
    }

    /** Divided by {@link #productDivisor}, from 0 up to 2 q a product. Each factor is below 20 q. */
    Term sumOfProducts(int count, IntFunction<Term> left, IntFunction<Term> right) {
        Term sum = null;
        for (int i = 0; i < count; i++) {
            Term one = left.apply(i);
            Term other = right.apply(i);
            Term product = isWide(false) ? reduce(one.times(other)).minus(one.apply(MULHU, other)) : one.times(other);
            sum = sum == null ? product : sum.plus(product);
        }
        return isWide(false) ? plus(sum, count * q) : reduce(sum);
    }

    long productDivisor() {
        return radix.negate().mod(modulus).longValue();
    }

    /** The same for one number that fills a term at most, from 0 up to q. */
    Term reduce(Term value) {
        return value.times(number(narrowed(modulus.modInverse(radix)))).apply(MULHU, number(q));
    }

    private boolean isWide(boolean forAnyInt) {
        return isVector && (forAnyInt || q > Short.MAX_VALUE);
    }

    private long plain(long factor) {
        return Math.floorMod(factor * productDivisor(), q);
    }

    private long scaled(long factor) {
        return narrowed(BigInteger.valueOf(plain(factor)).multiply(modulus.modInverse(radix)));
    }

    private long narrowed(BigInteger value) {
        return isVector ? value.intValue() : value.longValue();
    }
}
