// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.digest;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.WordOps;

/**
 * MD5, with the block in registers.
 * Extensions: none; better with Zbb. Contract: {@code Routine.MD5}. Clobbers: all usable registers.
 */
public final class Md5 {
    private static final int BLOCK_BYTES = 64;
    private static final int STEPS = 64;
    private static final int[][] ROTATIONS = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    /** Each round walks the block from a first word, by a stride. */
    private static final int[] FIRST_WORD = {0, 1, 5, 0};
    private static final int[] STRIDE = {1, 5, 3, 7};
    private static final List<Register> STATE = List.of(T3, T4, T5, T6);
    private static final List<Register> BLOCK = List.of(A0, A1, A2, A3, A4, A5, A6, A7, S1, S2, S3, S4, S5, S6, S8, S9);
    private static final Register SINES = S10;

    private final RISCV64MacroAssembler asm;
    private final WordOps words;

    private Md5(RISCV64MacroAssembler asm) {
        this.asm = asm;
        words = new WordOps(asm, Integer.SIZE);
    }

    public static Kernel kernel(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> new Md5(asm).emit(), needs);
    }

    private void emit() {
        int[] sines = new int[STEPS];
        for (int step = 0; step < STEPS; step++) {
            sines[step] = (int) (long) Math.scalb(Math.abs(StrictMath.sin(step + 1)), Integer.SIZE);
        }
        asm.la(SINES, asm.constant(sines));
        BlockLoop loop = new BlockLoop(asm, BLOCK_BYTES, BLOCK_BYTES);
        loop.emitChained(words, STATE, () -> {
            loop.take(T2, Integer.BYTES, A0);
            for (int i = 0; i < BLOCK.size(); i++) {
                words.load(BLOCK.get(i), T2, i);
            }
            words.load(T1, SINES, 0);
            addWord(STATE.getFirst(), 0);
            addSine(STATE.getFirst(), 0);
            for (int step = 0; step < STEPS; step++) {
                step(step / BLOCK.size(), step);
            }
        });
    }

    /** Each step waits for the one before. So the next step's word and sine are added in between, once its register is free. */
    private void step(int round, int step) {
        Register a = STATE.get(-step & 3);
        Register b = STATE.get(1 - step & 3);
        Register c = STATE.get(2 - step & 3);
        Register d = STATE.get(3 - step & 3);
        switch (round) {
            case 0 -> words.choose(T0, b, c, d);
            case 1 -> secondFunction(a, b, c, d);
            case 2 -> {
                // Two steps share a pair of their three words.
                if (step % 2 == 0) {
                    asm.emit(XOR, T2, b, c);
                }
                asm.emit(XOR, T0, T2, step % 2 == 0 ? d : b);
            }
            default -> {
                if (asm.has(Extension.ZBB)) {
                    asm.emit(ORN, T0, b, d);
                } else {
                    asm.not(T0, d);
                    asm.emit(OR, T0, T0, b);
                }
                asm.emit(XOR, T0, T0, c);
            }
        }
        asm.emit(ADD, a, a, T0);
        addWord(d, step + 1);
        words.rotateLeft(a, a, ROTATIONS[round][step % 4], T0);
        addSine(d, step + 1);
        asm.emit(ADD, a, a, b);
    }

    private void addWord(Register sum, int step) {
        if (step < STEPS) {
            int round = step / BLOCK.size();
            asm.emit(ADD, sum, sum, BLOCK.get((FIRST_WORD[round] + STRIDE[round] * step) % BLOCK.size()));
        }
    }

    /** It waits in t1, which then gets the next. */
    private void addSine(Register sum, int step) {
        if (step < STEPS) {
            asm.emit(ADD, sum, sum, T1);
        }
        if (step + 1 < STEPS) {
            words.load(T1, SINES, step + 1);
        }
    }

    private void secondFunction(Register a, Register b, Register c, Register d) {
        if (asm.has(Extension.ZBB)) {
            asm.emit(ANDN, T0, c, d);
            asm.emit(ADD, a, a, T0);
            asm.emit(AND, T0, b, d);
        } else {
            words.choose(T0, d, b, c);
        }
    }
}
