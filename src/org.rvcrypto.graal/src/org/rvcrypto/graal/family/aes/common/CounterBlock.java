// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.common;

import static org.rvcrypto.graal.asm.Abi.ZERO;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** Scalar steps on a big-endian counter block in memory. A counter is no secret, so they may branch on it. */
public final class CounterBlock {
    private CounterBlock() {
    }

    /** Loads the low 32 bits, zero-extended. */
    public static void loadLow(RISCV64MacroAssembler asm, Register low, Register counter, Register temporary) {
        asm.emit(LBU, low, counter, 12);
        for (int index = 13; index < 16; index++) {
            asm.emit(LBU, temporary, counter, index);
            asm.emit(SLLI, low, low, 8);
            asm.emit(OR, low, low, temporary);
        }
    }

    /** How much data a counter with these low 32 bits serves before they wrap: 16 bytes or more. */
    public static void bytesUntilWrap(RISCV64MacroAssembler asm, Register bytes, Register low) {
        asm.not(bytes, low);
        asm.zeroExtend(bytes, bytes, 32);
        asm.emit(ADDI, bytes, bytes, 1);
        asm.emit(SLLI, bytes, bytes, 4);
    }

    /** Adds one to the upper 96 bits. */
    public static void carry(RISCV64MacroAssembler asm, Register counter, Register cursor, Register digit) {
        increment(asm, counter, 12, cursor, digit);
    }

    /** Adds one to the number in the first so many bytes. */
    public static void increment(RISCV64MacroAssembler asm, Register counter, int bytes, Register cursor, Register digit) {
        Label absorbed = new Label();
        asm.emit(ADDI, cursor, counter, bytes);
        Label next = asm.here();
        asm.emit(ADDI, cursor, cursor, -1);
        asm.emit(LB, digit, cursor, 0);
        asm.emit(ADDI, digit, digit, 1);
        asm.emit(SB, digit, cursor, 0);
        asm.branch(BNE, digit, ZERO, absorbed);
        asm.branch(BNE, cursor, counter, next);
        asm.bind(absorbed);
    }
}
