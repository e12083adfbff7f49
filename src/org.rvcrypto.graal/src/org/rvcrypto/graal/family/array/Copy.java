// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.array;

import static org.rvcrypto.graal.asm.Abi.*;

import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;

/** Copies aligned longs upwards. Contract: {@code COPY_LONGS}. Clobbers: a0-a4, t0-t2, v8-v15. */
final class Copy {
    private static final int BLOCK = 64;
    private static final Register IN = A0;
    private static final Register OUT = A1;
    private static final Register LENGTH = A2;
    private static final Register END = A2;
    private static final Register LAST_BLOCK = A4;
    private static final List<Register> WORDS = List.of(T0, T1, T2, A3);

    private Copy() {
    }

    static void vector(RISCV64MacroAssembler asm) {
        Label strip = asm.here();
        asm.vsetvli(T0, LENGTH, VectorType.of(Sew.E64, Lmul.M8));
        asm.vle(Sew.E64, VectorRegister.V8, IN);
        asm.emit(RegisterOp.SUB, LENGTH, LENGTH, T0);
        Element.LONG.address(asm, IN, IN, T0, T0);
        asm.vse(Sew.E64, VectorRegister.V8, OUT);
        asm.emit(RegisterOp.ADD, OUT, OUT, T0);
        asm.branch(BranchOp.BNE, LENGTH, ZERO, strip);
    }

    static void scalar(RISCV64MacroAssembler asm) {
        Label singles = new Label();
        Label done = new Label();
        Element.LONG.address(asm, END, IN, LENGTH, LENGTH);
        asm.add(LAST_BLOCK, END, -BLOCK);
        asm.branch(BranchOp.BLTU, LAST_BLOCK, IN, singles);
        Label block = asm.here();
        for (int start = 0; start < BLOCK; start += WORDS.size() * Long.BYTES) {
            move(asm, WORDS, start);
        }
        advance(asm, BLOCK);
        asm.branch(BranchOp.BGEU, LAST_BLOCK, IN, block);
        asm.bind(singles);
        asm.branch(BranchOp.BEQ, IN, END, done);
        Label single = asm.here();
        move(asm, List.of(T0), 0);
        advance(asm, Long.BYTES);
        asm.branch(BranchOp.BNE, IN, END, single);
        asm.bind(done);
    }

    private static void move(RISCV64MacroAssembler asm, List<Register> words, int start) {
        for (int i = 0; i < words.size(); i++) {
            asm.emit(MemoryOp.LD, words.get(i), IN, start + i * Long.BYTES);
        }
        for (int i = 0; i < words.size(); i++) {
            asm.emit(MemoryOp.SD, words.get(i), OUT, start + i * Long.BYTES);
        }
    }

    private static void advance(RISCV64MacroAssembler asm, int bytes) {
        asm.add(IN, IN, bytes);
        asm.add(OUT, OUT, bytes);
    }
}
