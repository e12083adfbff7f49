// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.zvkned;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;

/**
 * Walks caller data in batches of one register group, at any VLEN. Data moves as bytes, so no address is misaligned; whole batches use
 * whole-register accesses, which need no change of vtype. The code for a batch runs with its words selected. Writes t1 to t5.
 */
final class VectorBatches {
    /** The bytes in the current batch. In the last one they may end inside a block. */
    static final Register BYTES = T3;
    /** The words in the current batch, rounded up to whole blocks. */
    static final Register WORDS = T4;

    private static final Register END = T5;
    private static final Register LAST_WHOLE = T2;

    private final RISCV64MacroAssembler asm;
    private final Register in;
    private final Register out;
    private final VectorType words;
    private boolean whole;

    VectorBatches(RISCV64MacroAssembler asm, Register in, Register out, VectorType words) {
        this.asm = asm;
        this.in = in;
        this.out = out;
        this.words = words;
    }

    /** Emits the code for a batch twice, for the whole ones and for the rest. Both pointers end behind the data. */
    void forEach(Register length, Runnable batch) {
        Label rest = new Label();
        Label done = new Label();
        asm.vsetvli(WORDS, ZERO, words);
        asm.emit(SLLI, BYTES, WORDS, 2);
        asm.emit(ADD, END, in, length);
        asm.branch(BLTU, length, BYTES, rest);
        asm.emit(SUB, LAST_WHOLE, END, BYTES);
        Label loop = asm.here();
        run(true, batch);
        asm.branch(BGEU, LAST_WHOLE, in, loop);

        asm.bind(rest);
        asm.emit(SUB, BYTES, END, in);
        asm.branch(BEQ, BYTES, ZERO, done);
        asm.emit(ADDI, T1, BYTES, 15);
        asm.emit(SRLI, T1, T1, 4);
        asm.emit(SLLI, WORDS, T1, 2);
        asm.vsetvli(ZERO, WORDS, words);
        run(false, batch);
        asm.bind(done);
    }

    boolean isWhole() {
        return whole;
    }

    void load(VectorRegister group) {
        if (whole) {
            asm.vloadWhole(registers(), Sew.E8, group, in);
        } else {
            asBytes(() -> asm.vle(Sew.E8, group, in));
        }
    }

    void store(VectorRegister group) {
        if (whole) {
            asm.vstoreWhole(registers(), group, out);
        } else {
            asBytes(() -> asm.vse(Sew.E8, group, out));
        }
    }

    private void run(boolean wholeBatch, Runnable batch) {
        whole = wholeBatch;
        batch.run();
        asm.emit(ADD, in, in, BYTES);
        asm.emit(ADD, out, out, BYTES);
    }

    private void asBytes(Runnable access) {
        asm.vsetvli(ZERO, BYTES, VectorType.of(Sew.E8, words.lmul()));
        access.run();
        asm.vsetvli(ZERO, WORDS, words);
    }

    private int registers() {
        return 1 << words.lmul().log2();
    }
}
