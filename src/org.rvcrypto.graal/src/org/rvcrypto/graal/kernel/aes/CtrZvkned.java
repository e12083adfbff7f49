// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.kernel.aes.ZvknedKeystream.DATA;
import static org.rvcrypto.graal.kernel.aes.ZvknedKeystream.STREAM;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.kernel.Kernel;

/**
 * AES in counter mode with the vector AES instructions.
 * Extensions: V, Zvkned, Zvkb. Contract: {@code Routine.CTR}. Clobbers: a0-a2, a4, a7, t0-t6, s1, v0-v15, v20-v31.
 *
 * <p>Vectors count in 32 bits, so a run ends where those wrap, and scalar code carries into the other 96.
 */
public final class CtrZvkned {
    private static final Register IN = A0;
    private static final Register OUT = A1;
    private static final Register KEY = A2;
    private static final Register COUNTER = A3;
    private static final Register LENGTH = A4;
    private static final Register KEYSTREAM = A5;
    private static final Register USED = A6;
    private static final Register LOW = A7;
    private static final Register RUN = KEY;

    private final RISCV64MacroAssembler asm;

    private CtrZvkned(RISCV64MacroAssembler asm) {
        this.asm = asm;
    }

    public static Kernel kernel() {
        return ZvknedRounds.kernel(asm -> new CtrZvkned(asm).emit());
    }

    private void emit() {
        ZvknedRounds aes = new ZvknedRounds(asm);
        ZvknedKeystream keystream = new ZvknedKeystream(asm, aes);
        VectorBatches batches = new VectorBatches(asm, IN, OUT, ZvknedKeystream.WORDS);
        Label done = new Label();
        spendLeftovers(done);
        aes.loadKeys(KEY);

        Label nextRun = asm.here();
        keystream.start(COUNTER, LOW);
        CounterBlock.bytesUntilWrap(asm, RUN, LOW);
        asm.limit(RUN, LENGTH);
        asm.emit(SUB, LENGTH, LENGTH, RUN);
        keystream.advance(COUNTER, LOW, RUN);
        carryIfWrapped();
        aes.forEachKeySize(rounds -> batches.forEach(RUN, () -> {
            keystream.apply(batches, rounds);
            if (!batches.isWhole()) {
                keepLeftovers();
            }
        }));
        asm.branch(BNE, LENGTH, ZERO, nextRun);
        asm.bind(done);
    }

    private void spendLeftovers(Label done) {
        Register used = T0;
        Register count = T1;
        Label none = new Label();
        asm.emit(LW, used, USED, 0);
        asm.li(count, 16);
        asm.branch(BGEU, used, count, none);
        asm.emit(SUB, count, count, used);
        asm.limit(count, LENGTH);
        asm.emit(ADD, T2, KEYSTREAM, used);
        asm.vsetvli(ZERO, count, ZvknedRounds.BYTES);
        asm.vle(Sew.E8, STREAM, T2);
        asm.vle(Sew.E8, DATA, IN);
        asm.emit(VXOR, DATA, DATA, STREAM);
        asm.vse(Sew.E8, DATA, OUT);
        asm.emit(ADD, used, used, count);
        asm.emit(SW, used, USED, 0);
        asm.emit(ADD, IN, IN, count);
        asm.emit(ADD, OUT, OUT, count);
        asm.emit(SUB, LENGTH, LENGTH, count);
        asm.branch(BEQ, LENGTH, ZERO, done);
        asm.bind(none);
    }

    private void keepLeftovers() {
        Label none = new Label();
        asm.emit(ANDI, T0, VectorBatches.BYTES, 15);
        asm.branch(BEQ, T0, ZERO, none);
        asm.emit(SW, T0, USED, 0);
        asm.emit(ADDI, T0, VectorBatches.WORDS, -4);
        asm.emit(VSLIDEDOWN, STREAM, STREAM, T0);
        asm.vsetivli(ZERO, 4, ZvknedRounds.ONE_BLOCK);
        asm.vse(Sew.E32, STREAM, KEYSTREAM);
        asm.bind(none);
    }

    private void carryIfWrapped() {
        Label settled = new Label();
        asm.emit(SRLI, T0, LOW, 32);
        asm.branch(BEQ, T0, ZERO, settled);
        CounterBlock.carry(asm, COUNTER, T0, T1);
        asm.bind(settled);
    }
}
