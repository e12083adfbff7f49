// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

/**
 * The registers that one operand occupies.
 *
 * @param log2Registers log2 of EMUL, negative for part of a register
 * @param log2Bits log2 of the element width, 0 for a mask
 */
record VectorGroup(VectorRegister first, int log2Registers, int log2Bits) {
    VectorGroup {
        if (Math.abs(log2Registers) > 3 || log2Bits != 0 && (log2Bits < 3 || log2Bits > 6)) {
            throw new AssemblerException("the operand at " + first + " would have an illegal EMUL or element width");
        }
        if (log2Registers > 0 && first.ordinal() % (1 << log2Registers) != 0) {
            throw new AssemblerException(first + " cannot start a group of " + (1 << log2Registers) + " registers");
        }
    }

    /** An operand whose elements are 2^scale times as wide as the type's. */
    static VectorGroup scaled(VectorRegister first, VectorType type, int scale) {
        return new VectorGroup(first, type.lmul().log2() + scale, type.sew().ordinal() + 3 + scale);
    }

    int registers() {
        return 1 << Math.max(log2Registers, 0);
    }

    void requireApartFrom(VectorGroup source) {
        if (start() < source.end() && source.start() < end()) {
            throw new AssemblerException("destination " + first + " may not overlap source " + source.first);
        }
    }

    /** Operands of different widths may share only the wider one's low end (narrowing) or high end (widening). */
    void requireLegalOverlap(VectorGroup source) {
        boolean narrowsInPlace = log2Bits < source.log2Bits && start() == source.start();
        boolean widensFromTop = log2Bits > source.log2Bits && source.log2Registers >= 0 && end() == source.end();
        if (log2Bits != source.log2Bits && !narrowsInPlace && !widensFromTop) {
            requireApartFrom(source);
        }
    }

    private int start() {
        return first.ordinal();
    }

    private int end() {
        return start() + registers();
    }
}
