// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.vector;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.function.Consumer;
import java.util.function.Function;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorType;

/**
 * Constant-time AES for any CPU with V, and the loops in which the modes run it. It takes the input pointer from a0 and the key from a2.
 * Writes t0, t2 to t6 and every vector register, and takes 256 bytes of stack.
 *
 * <p>Each register holds one block, at the smallest LMUL in which that fits: a gather costs the square of its width on real cores, so
 * at VLEN 256 two gathers at LMUL 1/2 take half as long as one at LMUL 1.
 *
 * <p>No branch and no address depends on a secret, but the indices of gathers do, and Zvkt promises nothing about those. A core that
 * gathers within one register through a crossbar takes the same time for any index.
 */
final class PermuteCipher {
    static final Register IN = A0;
    static final Register OUT = A1;
    static final Register KEY = A2;
    /** Behind the input of {@link #emitParallel} and {@link #inSeries}. */
    static final Register END = T5;

    private static final Register LAST_START = T6;

    /** Emits what a mode does for the blocks of some lanes: fill them, run the cipher, empty them and advance the pointers. */
    interface Mode {
        void apply(PermuteLanes lanes, Runnable cipher);
    }

    private final RISCV64MacroAssembler asm;
    private final boolean encrypt;
    private final VectorType bytes;
    private final PermuteLanes batch;
    private final PermuteTables tables;
    private final PermuteKeys keys;

    private PermuteCipher(RISCV64MacroAssembler asm, boolean encrypt, NibbleTables nibbles, Lmul lmul) {
        this.asm = asm;
        this.encrypt = encrypt;
        bytes = VectorType.of(Sew.E8, lmul);
        // Decryption has twice as many multiples to look up, which costs it a lane.
        batch = encrypt ? new PermuteLanes(asm, 5, 0, 4) : new PermuteLanes(asm, 6, 0, 3);
        tables = new PermuteTables(batch, bytes, nibbles, encrypt ? PermuteRounds.FORWARD_FACTORS : PermuteRounds.INVERSE_FACTORS);
        keys = new PermuteKeys(batch, tables, KEY, encrypt);
    }

    /** Emits the code for VLEN 128 and for more, each with its tables loaded and one block of bytes selected. */
    static void emit(RISCV64MacroAssembler asm, boolean encrypt, Consumer<PermuteCipher> code) {
        NibbleTables nibbles = new NibbleTables(encrypt);
        Label wide = new Label();
        Label done = new Label();
        asm.vlenb(T0);
        asm.emit(ADDI, T0, T0, -16);
        asm.branch(BNE, T0, ZERO, wide);
        new PermuteCipher(asm, encrypt, nibbles, Lmul.M1).start(code);
        asm.jmp(done);
        asm.bind(wide);
        new PermuteCipher(asm, encrypt, nibbles, Lmul.MF2).start(code);
        asm.bind(done);
    }

    /** As {@link #emit}, for any number of blocks that do not depend on each other. The last may be partial. */
    static void emitParallel(RISCV64MacroAssembler asm, boolean encrypt, Register length, Function<VectorType, Mode> modeForBytes) {
        Label done = new Label();
        asm.branch(BEQ, length, ZERO, done);
        emit(asm, encrypt, aes -> aes.inBatches(length, modeForBytes.apply(aes.bytes), done));
        asm.bind(done);
    }

    void oneBlock(Mode mode) {
        apply(mode, batch.select(0, 1));
    }

    /** For one or more blocks that each need the one before, which stays in its lane. The start gets that lane. */
    void inSeries(Register length, Consumer<PermuteLanes> start, Mode mode) {
        asm.emit(ADD, END, IN, length);
        keys.withStack(() -> {
            start.accept(batch.select(0, 1));
            oneByOne(mode);
        });
    }

    private void start(Consumer<PermuteCipher> code) {
        keys.measure();
        tables.loadAll();
        code.accept(this);
    }

    private void inBatches(Register length, Mode mode, Label done) {
        Label singles = new Label();
        asm.emit(ADD, END, IN, length);
        asm.li(T0, 16 * batch.count());
        asm.branch(BLTU, length, T0, singles);
        asm.emit(SUB, LAST_START, END, T0);
        keys.withStack(() -> {
            Label nextBatch = asm.here();
            apply(mode, batch);
            asm.branch(BGEU, LAST_START, IN, nextBatch);
        });
        asm.branch(BEQ, IN, END, done);
        tables.loadBorrowing();
        asm.bind(singles);
        oneByOne(mode);
    }

    private void oneByOne(Mode mode) {
        Label nextBlock = asm.here();
        oneBlock(mode);
        asm.branch(BNE, IN, END, nextBlock);
    }

    private void apply(Mode mode, PermuteLanes lanes) {
        mode.apply(lanes, new PermuteRounds(lanes, tables, keys, encrypt)::emit);
    }
}
