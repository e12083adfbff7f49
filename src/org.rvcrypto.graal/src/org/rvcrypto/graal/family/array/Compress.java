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
import org.rvcrypto.graal.asm.Masking;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorOp;

/** Narrows UTF-16 to bytes for as long as the chars fit. Contracts: {@code COMPRESS_TO_*}. Clobbers: a0-a4 at most, t0-t2, v0-v11. */
final class Compress {
    private static final int GROUP = 4;

    private static final Register IN = A0;
    private static final Register OUT = A1;
    private static final Register LENGTH = A2;
    private static final Register END = A2;
    private static final Register FIRST_OUT = A3;
    /** In each char, the bits that must be clear. */
    private static final Register EXCESS = A4;
    private static final Register LAST_GROUP = T2;

    private Compress() {
    }

    static void vector(RISCV64MacroAssembler asm, int largest) {
        Label fits = new Label();
        asm.mv(FIRST_OUT, OUT);
        asm.li(T2, largest);
        Label strip = asm.here();
        asm.vsetvli(T0, LENGTH, Element.CHAR.strip());
        asm.vle(Sew.E16, V4, IN);
        asm.emit(VectorOp.VMSGTU, V0, V4, T2);
        asm.vfirst(T1, V0, Masking.UNMASKED);
        asm.branch(BLT, T1, ZERO, fits);
        // The input now ends before that char.
        asm.mv(T0, T1);
        asm.mv(LENGTH, T1);
        asm.bind(fits);
        asm.vsetvli(ZERO, T0, Element.BYTE.strip());
        asm.emit(VectorOp.VNSRL, V8, V4, 0);
        asm.vse(Sew.E8, V8, OUT);
        asm.emit(SUB, LENGTH, LENGTH, T0);
        asm.emit(ADD, OUT, OUT, T0);
        Element.CHAR.address(asm, IN, IN, T0, T0);
        asm.branch(BNE, LENGTH, ZERO, strip);
        asm.emit(SUB, A0, OUT, FIRST_OUT);
    }

    /** Single chars up to an aligned word of input, then words. Single chars again finish the input, or a word that does not fit. */
    static void scalar(RISCV64MacroAssembler asm, int largest) {
        Label aligned = new Label();
        Label oddOutput = new Label();
        Label singles = new Label();
        Label done = new Label();
        asm.mv(FIRST_OUT, OUT);
        asm.emit(ADD, END, OUT, LENGTH);
        asm.emit(ADDI, LAST_GROUP, END, -GROUP);
        WordBytes.loadConstant(asm, EXCESS, ~Element.CHAR.repeated(largest));
        Label head = asm.here();
        asm.branch(BLTU, LAST_GROUP, OUT, singles);
        asm.emit(ANDI, T0, IN, 7);
        asm.branch(BEQ, T0, ZERO, aligned);
        copyOne(asm, done);
        asm.jmp(head);

        asm.bind(oddOutput);
        copyWords(asm, singles, () -> {
            asm.emit(SB, T0, OUT, 0);
            for (int i = 1; i < GROUP; i++) {
                asm.emit(SRLI, T1, T0, Character.SIZE * i);
                asm.emit(SB, T1, OUT, i);
            }
        });
        asm.jmp(singles);

        asm.bind(aligned);
        asm.emit(ANDI, T0, OUT, 1);
        asm.branch(BNE, T0, ZERO, oddOutput);
        copyWords(asm, singles, () -> {
            asm.emit(SRLI, T1, T0, Byte.SIZE);
            asm.emit(OR, T0, T0, T1);
            asm.emit(SRLI, T1, T0, Integer.SIZE);
            asm.emit(SH, T0, OUT, 0);
            asm.emit(SH, T1, OUT, 2);
        });

        asm.bind(singles);
        asm.branch(BEQ, OUT, END, done);
        Label single = asm.here();
        copyOne(asm, done);
        asm.branch(BNE, OUT, END, single);
        asm.bind(done);
        asm.emit(SUB, A0, OUT, FIRST_OUT);
    }

    /** @param store writes the four chars in t0 */
    private static void copyWords(RISCV64MacroAssembler asm, Label tooLarge, Runnable store) {
        Label word = asm.here();
        load(asm, LD, tooLarge);
        store.run();
        advance(asm, GROUP);
        asm.branch(BGEU, LAST_GROUP, OUT, word);
    }

    private static void copyOne(RISCV64MacroAssembler asm, Label tooLarge) {
        load(asm, LHU, tooLarge);
        asm.emit(SB, T0, OUT, 0);
        advance(asm, 1);
    }

    private static void load(RISCV64MacroAssembler asm, MemoryOp op, Label tooLarge) {
        asm.emit(op, T0, IN, 0);
        asm.emit(AND, T1, T0, EXCESS);
        asm.branch(BNE, T1, ZERO, tooLarge);
    }

    private static void advance(RISCV64MacroAssembler asm, int chars) {
        asm.emit(ADDI, IN, IN, 2 * chars);
        asm.emit(ADDI, OUT, OUT, chars);
    }
}
