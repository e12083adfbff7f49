// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import java.util.List;
import java.util.stream.IntStream;
import org.rvcrypto.graal.family.aes.common.SboxCircuit;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.kernel.formula.Term;

/** Arithmetic in AES's field on all bytes of a value, with no multiplication, whose time a core may vary. */
final class ByteLanes {
    static final long EVERY_BYTE = 0x0101010101010101L;
    static final long EVERY_NIBBLE = 0x1111111111111111L;
    static final long AFFINE_CONSTANTS = 0x63 * EVERY_BYTE;

    private ByteLanes() {
    }

    static Term twice(Term bytes) {
        Term tops = bytes.and(0x80 * EVERY_BYTE);
        return bytes.xor(tops).shiftLeft(1).xor(tops.minus(tops.shiftRight(7)).and(0x1b * EVERY_BYTE));
    }

    /** The two bits that leave each byte are taken out of the next one again, and come back times 0x1b = (1 + x)(1 + x^3). */
    static Term fourTimes(Term bytes) {
        Term tops = bytes.shiftRight(6).and(0x03 * EVERY_BYTE);
        Term thrice = tops.xor(tops.shiftLeft(1));
        return bytes.shiftLeft(2).xor(tops.shiftLeft(8)).xor(thrice.shiftAndAdd(3, thrice));
    }

    /** Rotates each field of this width to the left. */
    static Term rotateFields(Term fields, int width, int distance) {
        long wrapped = Long.divideUnsigned(-1, (1L << width) - 1) * ((1L << distance) - 1);
        return fields.formula().constant(wrapped).choose(fields.shiftRight(width - distance), fields.shiftLeft(distance));
    }

    /**
     * The {@link SboxCircuit} on bytes whose low nibbles are in the low half, and whose high nibbles are in the same places of the high half.
     * Shifted copies serve as planes: only the lowest bit of each nibble counts.
     */
    static Pair substituteNibbles(Pair nibbles, boolean encrypt) {
        List<Term> planes = SboxCircuit.apply(encrypt,
                IntStream.range(0, 8).mapToObj(bit -> (bit < 4 ? nibbles.low() : nibbles.high()).shiftRight(bit % 4)).toList());
        return new Pair(join(planes.subList(0, 4)), join(planes.subList(4, 8)));
    }

    private static Term join(List<Term> planes) {
        List<Term> bits = planes.stream().map(plane -> plane.and(EVERY_NIBBLE)).toList();
        return bits.get(3).shiftAndAdd(1, bits.get(2)).shiftAndAdd(2, bits.get(1).shiftAndAdd(1, bits.get(0)));
    }
}
