// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import jdk.vm.ci.code.Register;

/**
 * How a vector load or store walks memory.
 *
 * @param width the width of the data elements, or of the offsets in an indexed access
 * @param operand the number of the stride or index register, or the variant of a unit-stride access
 * @param fields how many register groups the elements of a segment go to
 */
public record VectorAccess(Mode mode, Sew width, int operand, int fields, Masking masking) {
    private static final int FAULT_ONLY_FIRST = 0x10;

    /** In the order of the mop field. */
    public enum Mode { UNIT_STRIDE, INDEXED_UNORDERED, STRIDED, INDEXED_ORDERED }

    public VectorAccess {
        Encoding.unsigned(operand, 5);
        Encoding.unsigned(fields - 1, 3);
    }

    public static VectorAccess unit(Sew width) {
        return new VectorAccess(Mode.UNIT_STRIDE, width, 0, 1, Masking.UNMASKED);
    }

    public static VectorAccess faultOnlyFirst(Sew width) {
        return new VectorAccess(Mode.UNIT_STRIDE, width, FAULT_ONLY_FIRST, 1, Masking.UNMASKED);
    }

    public static VectorAccess strided(Sew width, Register stride) {
        return new VectorAccess(Mode.STRIDED, width, Encoding.integer(stride), 1, Masking.UNMASKED);
    }

    public static VectorAccess indexed(Sew offsetWidth, VectorRegister offsets, boolean ordered) {
        return new VectorAccess(ordered ? Mode.INDEXED_ORDERED : Mode.INDEXED_UNORDERED, offsetWidth, offsets.ordinal(), 1, Masking.UNMASKED);
    }

    public VectorAccess segments(int fieldCount) {
        return new VectorAccess(mode, width, operand, fieldCount, masking);
    }

    public VectorAccess masked() {
        return new VectorAccess(mode, width, operand, fields, Masking.MASKED);
    }

    int encode(boolean store, VectorType type, VectorRegister data, Register base) {
        boolean indexed = mode == Mode.INDEXED_ORDERED || mode == Mode.INDEXED_UNORDERED;
        int scale = width.ordinal() - type.sew().ordinal();
        VectorGroup group = VectorGroup.scaled(data, type, indexed ? 0 : scale);
        int registers = group.registers() * fields;
        if (registers > 8 || data.ordinal() + registers > 32) {
            throw new AssemblerException(fields + " fields from " + data + " take too many registers");
        }
        if (store ? mode == Mode.UNIT_STRIDE && operand == FAULT_ONLY_FIRST : masking == Masking.MASKED && data == VectorRegister.V0) {
            throw new AssemblerException(store ? "no store is fault-only-first" : "a masked load may not overwrite v0");
        }
        group.requireReadableUnder(masking);
        if (indexed) {
            VectorGroup offsets = VectorGroup.scaled(VectorRegister.V0.plus(operand), type, scale);
            offsets.requireReadableUnder(masking);
            for (int field = 0; field < fields; field++) {
                VectorGroup part = VectorGroup.scaled(data.plus(field * group.registers()), type, 0);
                if (store) {
                    part.requireOneWidth(offsets);
                } else if (fields == 1) {
                    part.requireLegalOverlap(offsets);
                } else {
                    part.requireApartFrom(offsets);
                }
            }
        }
        return Encoding.formatV(store ? Encoding.STORE_FP : Encoding.LOAD_FP, width.memoryWidth(), fields - 1 << 3 | mode.ordinal(), masking,
                data.ordinal(), Encoding.integer(base), operand);
    }
}
