// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;

/** Arithmetic in AES's field on the eight bytes of a value, with no multiplication, whose time a core may vary. */
record ByteLanes(Formula formula) {
    static final long EVERY_BYTE = 0x0101010101010101L;

    Term twice(Term bytes) {
        Term tops = formula.and(bytes, 0x80 * EVERY_BYTE);
        Term overflows = formula.apply(RegisterOp.SUB, tops, formula.shiftRight(tops, 7));
        return formula.xor(formula.shiftLeft(formula.xor(bytes, tops), 1), formula.and(overflows, 0x1b * EVERY_BYTE));
    }

    /** The two bits that leave each byte are taken out of the next one again, and come back times 0x1b = (1 + x)(1 + x^3). */
    Term fourTimes(Term bytes) {
        Term tops = formula.and(formula.shiftRight(bytes, 6), 0x03 * EVERY_BYTE);
        Term thrice = formula.xor(tops, formula.shiftLeft(tops, 1));
        return formula.xor(formula.shiftLeft(bytes, 2), formula.shiftLeft(tops, 8), formula.shiftAndAdd(thrice, 3, thrice));
    }

    /** Rotates each field of this width to the left. */
    Term rotateFields(Term fields, int width, int distance) {
        long wrapped = Long.divideUnsigned(-1, (1L << width) - 1) * ((1L << distance) - 1);
        return formula.blend(wrapped, formula.shiftRight(fields, width - distance), formula.shiftLeft(fields, distance));
    }
}
