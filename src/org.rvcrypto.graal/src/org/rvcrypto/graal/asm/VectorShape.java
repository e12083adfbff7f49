// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

/** How a vector instruction's operands are laid out, and so which registers it may name. */
public enum VectorShape {
    SAME(Operand.GROUP, Operand.GROUP, Operand.GROUP),
    /** The destination may overlap no source. */
    APART(Operand.GROUP, Operand.GROUP, Operand.GROUP),
    /** Reads v0 as data, so it is always encoded as masked. */
    WITH_CARRY(Operand.GROUP, Operand.GROUP, Operand.GROUP),
    WIDEN(Operand.WIDE, Operand.GROUP, Operand.GROUP),
    /** Reads its destination too. */
    WIDEN_ADD(Operand.WIDE, Operand.GROUP, Operand.GROUP),
    WIDEN_SECOND(Operand.WIDE, Operand.WIDE, Operand.GROUP),
    NARROW(Operand.GROUP, Operand.WIDE, Operand.GROUP),
    COMPARE(Operand.MASK, Operand.GROUP, Operand.GROUP),
    REDUCE(Operand.SCALAR, Operand.GROUP, Operand.SCALAR),
    WIDEN_REDUCE(Operand.WIDE_SCALAR, Operand.GROUP, Operand.WIDE_SCALAR),
    MASK_LOGIC(Operand.MASK, Operand.MASK, Operand.MASK),
    MASK_SCAN(Operand.MASK, Operand.MASK, Operand.MASK),
    IOTA(Operand.GROUP, Operand.MASK, Operand.MASK),
    COMPRESS(Operand.GROUP, Operand.GROUP, Operand.MASK),
    GATHER_16(Operand.GROUP, Operand.GROUP, Operand.INDEX_16),
    EXTEND_2(Operand.GROUP, Operand.HALF, Operand.HALF),
    EXTEND_4(Operand.GROUP, Operand.QUARTER, Operand.QUARTER),
    EXTEND_8(Operand.GROUP, Operand.EIGHTH, Operand.EIGHTH),
    /** One element group is applied to all those of the destination. */
    BROADCAST(Operand.GROUP, Operand.SCALAR, Operand.SCALAR);

    private enum Operand {
        EIGHTH, QUARTER, HALF, GROUP, WIDE, INDEX_16, SCALAR, WIDE_SCALAR, MASK;

        VectorGroup at(VectorRegister register, VectorType type) {
            return switch (this) {
                case MASK -> VectorGroup.mask(register);
                case SCALAR -> new VectorGroup(register, 0, type.sew().ordinal() + 3);
                case WIDE_SCALAR -> new VectorGroup(register, 0, type.sew().ordinal() + 4);
                case INDEX_16 -> VectorGroup.scaled(register, type, Sew.E16.ordinal() - type.sew().ordinal());
                default -> VectorGroup.scaled(register, type, ordinal() - GROUP.ordinal());
            };
        }
    }

    private final Operand destination;
    private final Operand source2;
    private final Operand source1;

    VectorShape(Operand destination, Operand source2, Operand source1) {
        this.destination = destination;
        this.source2 = source2;
        this.source1 = source1;
    }

    /** A source is null where the instruction has no vector register in that place. */
    void check(VectorType type, Masking masking, VectorRegister vd, VectorRegister vs2, VectorRegister vs1) {
        VectorGroup result = destination.at(vd, type);
        VectorGroup second = vs2 == null ? null : source2.at(vs2, type);
        VectorGroup first = vs1 == null ? null : source1.at(vs1, type);
        if (second != null) {
            checkSource(result, second, masking);
        }
        if (first != null) {
            checkSource(result, first, masking);
            first.requireOneWidth(second);
        }
        if (masking == Masking.MASKED) {
            if (this == MASK_LOGIC || this == COMPRESS) {
                throw new AssemblerException("this instruction has no masked form");
            }
            if (vd == VectorRegister.V0 && this != COMPARE && this != REDUCE && this != WIDEN_REDUCE) {
                throw new AssemblerException("a masked instruction may not overwrite v0");
            }
        }
    }

    private void checkSource(VectorGroup result, VectorGroup source, Masking masking) {
        source.requireReadableUnder(masking);
        switch (this) {
            case REDUCE, WIDEN_REDUCE -> { }
            case WIDEN_ADD -> result.requireOneWidth(source);
            case APART, MASK_SCAN, IOTA, COMPRESS, GATHER_16, BROADCAST -> result.requireApartFrom(source);
            default -> result.requireLegalOverlap(source);
        }
    }
}
