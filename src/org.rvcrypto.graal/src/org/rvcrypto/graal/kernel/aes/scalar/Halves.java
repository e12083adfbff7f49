// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.rvcrypto.graal.kernel.aes.SboxCircuit;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;

/** Sixteen bytes of a {@link Formula} in two values, in whatever arrangement. */
record Halves(Formula formula, Term low, Term high) {
    private static final long EVERY_NIBBLE = 0x1111111111111111L;

    static Halves take(Formula formula, Block block) {
        return new Halves(formula, formula.take(block.low()), formula.take(block.high()));
    }

    void putInto(Block block) {
        formula.set(block.low(), low);
        formula.set(block.high(), high);
    }

    Halves map(UnaryOperator<Term> function) {
        return new Halves(formula, function.apply(low), function.apply(high));
    }

    Halves plus(Halves other) {
        return new Halves(formula, formula.xor(low, other.low), formula.xor(high, other.high));
    }

    /** Transposes pairs of fields of this width: the low half gets the even fields of both, and the high half the odd ones. */
    Halves exchange(int width) {
        Term difference = formula.and(formula.xor(formula.shiftRight(low, width), high), BitPlanes.stripes(width));
        return new Halves(formula, formula.xor(low, formula.shiftLeft(difference, width)), formula.xor(high, difference));
    }

    /**
     * The {@link SboxCircuit} on bytes whose low nibbles are in the low half, and whose high nibbles are in the same places of the high half.
     * Shifted copies serve as planes: only the lowest bit of each nibble counts.
     */
    Halves substituteNibbles(boolean encrypt) {
        List<Term> planes = IntStream.range(0, 8).mapToObj(bit -> formula.shiftRight(bit < 4 ? low : high, bit % 4)).toList();
        formula.forgetConstants();
        List<Term> results = SboxCircuit.apply(formula, encrypt, planes);
        return new Halves(formula, nibbles(results.subList(0, 4)), nibbles(results.subList(4, 8)));
    }

    private Term nibbles(List<Term> planes) {
        List<Term> bits = planes.stream().map(plane -> formula.and(plane, EVERY_NIBBLE)).toList();
        return formula.shiftAndAdd(formula.shiftAndAdd(bits.get(3), 1, bits.get(2)), 2, formula.shiftAndAdd(bits.get(1), 1, bits.get(0)));
    }
}
