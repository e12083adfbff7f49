// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.formula;

import java.util.function.UnaryOperator;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RegisterOp;

/** 128 bits of a {@link Formula}. */
public record Pair(Term low, Term high) {
    public static Pair take(Formula formula, Register low, Register high) {
        return new Pair(formula.take(low), formula.take(high));
    }

    /** The whole product of two unsigned words. */
    public static Pair product(Term left, Term right) {
        return new Pair(left.times(right), left.apply(RegisterOp.MULHU, right));
    }

    public void putInto(Register lowHome, Register highHome) {
        low.formula().set(lowHome, low);
        low.formula().set(highHome, high);
    }

    public Pair map(UnaryOperator<Term> function) {
        return new Pair(function.apply(low), function.apply(high));
    }

    public Pair swapped() {
        return new Pair(high, low);
    }

    public Pair xor(Pair other) {
        return new Pair(low.xor(other.low), high.xor(other.high));
    }

    /** Modulo 2^128. */
    public Pair plus(Term word) {
        Term sum = low.plus(word);
        return new Pair(sum, high.plus(sum.isBelow(word)));
    }

    /** Modulo 2^128. */
    public Pair plus(Pair other) {
        return new Pair(low, high.plus(other.high)).plus(other.low);
    }

    /** Transposes pairs of fields of this width: the low half gets the even fields of both, and the high half the odd ones. */
    public Pair exchange(int width) {
        Term difference = low.shiftRight(width).xor(high).and(stripes(width));
        return new Pair(low.xor(difference.shiftLeft(width)), high.xor(difference));
    }

    /** Runs of so many ones and as many zeros in turn, with ones at the bottom. */
    public static long stripes(int width) {
        return Long.divideUnsigned(-1L, (1L << width) + 1);
    }
}
