// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.checksum;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/**
 * Adler-32's two sums in integer registers. A run of n bytes adds the bytes to {@link #LOW}; to {@link #HIGH} it adds n times the old LOW, and
 * each byte times its distance from the end, n down to 1. Clobbers: a0, a3, t0-t3.
 */
final class AdlerSums {
    static final Register LOW = A0;
    static final Register HIGH = A3;
    /** After so many bytes HIGH is just over 2^47 at worst, and {@link #reduce} is exact up to 2^48. */
    static final int MOST_UNREDUCED = 1 << 20;

    private static final int MODULUS = 65521;
    private static final int HALF = 16;

    private AdlerSums() {
    }

    static void unpack(RISCV64MacroAssembler asm) {
        asm.emit(SRLIW, HIGH, LOW, HALF);
        asm.zeroExtend(LOW, LOW, HALF);
    }

    /** Multiplies by 2^64 / MODULUS, rounded up, as a division's time depends on its operands. */
    static void reduce(RISCV64MacroAssembler asm) {
        asm.load(LD, T2, asm.constant(Long.divideUnsigned(-1, MODULUS) + 1));
        asm.li(T3, MODULUS);
        asm.emit(MULHU, T0, LOW, T2);
        asm.emit(MULHU, T1, HIGH, T2);
        asm.emit(MUL, T0, T0, T3);
        asm.emit(MUL, T1, T1, T3);
        asm.emit(SUB, LOW, LOW, T0);
        asm.emit(SUB, HIGH, HIGH, T1);
    }

    static void reduceAndPack(RISCV64MacroAssembler asm) {
        reduce(asm);
        asm.emit(SLLI, HIGH, HIGH, HALF);
        asm.emit(OR, LOW, LOW, HIGH);
    }
}
