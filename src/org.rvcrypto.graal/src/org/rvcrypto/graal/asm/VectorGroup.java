// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

/**
 * The registers that one operand occupies.
 *
 * @param log2Registers log2 of EMUL, negative for part of a register
 * @param log2Bits log2 of the element width, or {@link #MASK}
 */
record VectorGroup(VectorRegister first, int log2Registers, int log2Bits) {
    /** Narrower than any element, and unlike an eighth of a byte, which is illegal. */
    private static final int MASK = -1;

    VectorGroup {
        if (Math.abs(log2Registers) > 3 || log2Bits != MASK && (log2Bits < 3 || log2Bits > 6)) {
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

    static VectorGroup mask(VectorRegister register) {
        return new VectorGroup(register, 0, MASK);
    }

    int registers() {
        return 1 << Math.max(log2Registers, 0);
    }

    void requireApartFrom(VectorGroup source) {
        if (overlaps(source)) {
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

    /** The specification reserves an instruction that reads one register as elements of two widths. */
    void requireOneWidth(VectorGroup otherSource) {
        if (log2Bits != otherSource.log2Bits && overlaps(otherSource)) {
            throw new AssemblerException("sources " + first + " and " + otherSource.first + " read one register at two widths");
        }
    }

    void requireReadableUnder(Masking masking) {
        if (masking == Masking.MASKED) {
            requireOneWidth(mask(VectorRegister.V0));
        }
    }

    private boolean overlaps(VectorGroup other) {
        return start() < other.end() && other.start() < end();
    }

    private int start() {
        return first.ordinal();
    }

    private int end() {
        return start() + registers();
    }
}
