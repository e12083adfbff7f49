// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.backend;

import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.lir.RISCV64RegisterConfig.ALLOCATABLE;

import com.oracle.svm.core.CalleeSavedRegisters;
import java.util.Map;
import java.util.stream.Collectors;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.riscv64.RISCV64;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.lir.RISCV64FrameMap;

/**
 * Where the runtime's slow paths, for allocation and safepoints, keep all their caller's registers, so that the fast paths spill nothing. It
 * lies right below the frame's linkage, and the collector updates the references in it.
 */
public final class SaveArea {
    static final int BYTES = ALLOCATABLE.size() * Long.BYTES;
    /** From the caller's sp. */
    static final int OFFSET = -RISCV64FrameMap.LINKAGE_BYTES - BYTES;

    private SaveArea() {
    }

    public static CalleeSavedRegisters describe() {
        Map<Register, Integer> offsets = ALLOCATABLE.stream().collect(Collectors.toMap(register -> register, SaveArea::offsetOf));
        return new CalleeSavedRegisters(Abi.SP, ALLOCATABLE, offsets, BYTES, OFFSET);
    }

    /** The caller's sp is {@code base + distance}. */
    static void save(RISCV64MacroAssembler asm, Register base, int distance) {
        for (Register register : ALLOCATABLE) {
            asm.access(isFloating(register) ? FSD : SD, register, base, distance + OFFSET + offsetOf(register));
        }
    }

    /** @param result a register to leave as it is, or null */
    static void restore(RISCV64MacroAssembler asm, Register base, int distance, Register result) {
        for (Register register : ALLOCATABLE) {
            if (!register.equals(result)) {
                asm.access(isFloating(register) ? FLD : LD, register, base, distance + OFFSET + offsetOf(register));
            }
        }
    }

    private static int offsetOf(Register register) {
        return ALLOCATABLE.indexOf(register) * Long.BYTES;
    }

    private static boolean isFloating(Register register) {
        return register.getRegisterCategory().equals(RISCV64.FP);
    }
}
