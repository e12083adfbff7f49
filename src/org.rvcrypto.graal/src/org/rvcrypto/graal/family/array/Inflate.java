// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.array;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorUnaryOp;

/** Widens Latin-1 to UTF-16. Contract: {@code INFLATE}. Clobbers: a0-a4 at most, t0-t2, v4-v11. */
final class Inflate {
    private static final int GROUP = 4;
    /** Below this, the masks and the alignment cost more than whole words save. */
    private static final int SHORTEST_FOR_WORDS = 32;

    private static final Register IN = A0;
    private static final Register OUT = A1;
    private static final Register LENGTH = A2;
    private static final Register END = A2;
    private static final Register LAST_GROUP = T2;

    private Inflate() {
    }

    static void vector(RISCV64MacroAssembler asm) {
        Label strip = asm.here();
        asm.vsetvli(T0, LENGTH, Element.CHAR.strip());
        asm.vle(Sew.E8, V4, IN);
        asm.emit(SUB, LENGTH, LENGTH, T0);
        asm.emit(ADD, IN, IN, T0);
        asm.emit(VectorUnaryOp.VZEXT_VF2, V8, V4);
        asm.vse(Sew.E16, V8, OUT);
        Element.CHAR.address(asm, OUT, OUT, T0, T0);
        asm.branch(BNE, LENGTH, ZERO, strip);
    }

    static void scalar(RISCV64MacroAssembler asm) {
        Label groups = new Label();
        Label singles = new Label();
        Label done = new Label();
        asm.emit(SLTIU, T0, LENGTH, SHORTEST_FOR_WORDS);
        asm.emit(ADD, END, IN, LENGTH);
        asm.emit(ADDI, LAST_GROUP, END, -GROUP);
        asm.branch(BNE, T0, ZERO, groups);
        // Words serve if the two sides become aligned at the same char.
        asm.emit(SRLI, T0, OUT, 1);
        asm.emit(XOR, T0, T0, IN);
        asm.emit(ANDI, T0, T0, GROUP - 1);
        asm.branch(BNE, T0, ZERO, groups);
        spreadWords(asm);

        asm.bind(groups);
        asm.branch(BLTU, LAST_GROUP, IN, singles);
        Label group = asm.here();
        for (int i = 0; i < GROUP; i += 2) {
            asm.emit(LBU, T0, IN, i);
            asm.emit(LBU, T1, IN, i + 1);
            asm.emit(SH, T0, OUT, 2 * i);
            asm.emit(SH, T1, OUT, 2 * i + 2);
        }
        advance(asm, GROUP);
        asm.branch(BGEU, LAST_GROUP, IN, group);

        asm.bind(singles);
        asm.branch(BEQ, IN, END, done);
        Label single = asm.here();
        copyOne(asm);
        asm.branch(BNE, IN, END, single);
        asm.bind(done);
    }

    private static void spreadWords(RISCV64MacroAssembler asm) {
        Register lowHalves = A3;
        Register lowBytes = A4;
        Label test = new Label();
        asm.jmp(test);
        Label single = asm.here();
        copyOne(asm);
        asm.bind(test);
        asm.emit(ANDI, T0, IN, GROUP - 1);
        asm.branch(BNE, T0, ZERO, single);

        WordBytes.loadConstant(asm, lowHalves, Element.INT.repeated(0xffff));
        WordBytes.loadConstant(asm, lowBytes, Element.CHAR.repeated(0xff));
        Label word = asm.here();
        asm.emit(LWU, T0, IN, 0);
        advance(asm, GROUP);
        spread(asm, Short.SIZE, lowHalves);
        spread(asm, Byte.SIZE, lowBytes);
        asm.emit(SD, T0, OUT, -Long.BYTES);
        asm.branch(BGEU, LAST_GROUP, IN, word);
    }

    /** Moves every second field of t0 up by its own width. */
    private static void spread(RISCV64MacroAssembler asm, int bits, Register mask) {
        asm.emit(SLLI, T1, T0, bits);
        asm.emit(OR, T0, T0, T1);
        asm.emit(AND, T0, T0, mask);
    }

    private static void copyOne(RISCV64MacroAssembler asm) {
        asm.emit(LBU, T0, IN, 0);
        advance(asm, 1);
        asm.emit(SH, T0, OUT, -2);
    }

    private static void advance(RISCV64MacroAssembler asm, int chars) {
        asm.emit(ADDI, IN, IN, chars);
        asm.emit(ADDI, OUT, OUT, 2 * chars);
    }
}
