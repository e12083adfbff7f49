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
 * SHA-1, with the whole schedule in registers.
 * Extensions: none; better with Zbb. Contract: {@code Routine.SHA1}. Clobbers: all usable registers.
 */
public final class Sha1 {
    private static final int BLOCK_BYTES = 64;
    private static final int ROUNDS_OF_A_STAGE = 20;
    /** Each stage adds 2^30 times the square root of one of these. */
    private static final int[] RADICANDS = {2, 3, 5, 10};
    private static final List<Register> STATE = List.of(T3, T4, T5, T6, S10);
    private static final List<Register> SCHEDULE = List.of(A0, A1, A2, A3, A4, A5, A6, A7, S1, S2, S3, S4, S5, S6, S8, S9);
    private static final Register CONSTANT = T2;

    private final RISCV64MacroAssembler asm;
    private final WordOps words;

    private Sha1(RISCV64MacroAssembler asm) {
        this.asm = asm;
        words = new WordOps(asm, Integer.SIZE);
    }

    public static Kernel kernel(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> new Sha1(asm).emit(), needs);
    }

    private void emit() {
        BlockLoop loop = new BlockLoop(asm, BLOCK_BYTES, BLOCK_BYTES);
        loop.emitChained(words, STATE, () -> {
            loop.take(T2, words.bigEndianAlignment(), A0);
            for (int t = 0; t < SCHEDULE.size(); t++) {
                words.loadBigEndian(word(t), T2, t, T0);
            }
            for (int stage = 0; stage < RADICANDS.length; stage++) {
                asm.li(CONSTANT, (int) (long) Math.scalb(Math.sqrt(RADICANDS[stage]), 30));
                for (int i = 0; i < ROUNDS_OF_A_STAGE; i++) {
                    round(stage, stage * ROUNDS_OF_A_STAGE + i);
                }
            }
        });
    }

    private void round(int stage, int t) {
        if (t >= SCHEDULE.size()) {
            for (int age : new int[] {14, 8, 3}) {
                asm.emit(XOR, word(t), word(t), word(t - age));
            }
            words.rotateLeft(word(t), word(t), 1, T1);
        }
        Register b = state(1, t);
        Register c = state(2, t);
        Register d = state(3, t);
        Register e = state(4, t);
        asm.emit(ADD, e, e, CONSTANT);
        if (stage == 0) {
            words.choose(T0, b, c, d);
        } else if (stage == 2) {
            // The majority, as two terms that share no bit.
            asm.emit(XOR, T0, c, d);
            asm.emit(AND, T1, c, d);
            asm.emit(AND, T0, T0, b);
            asm.emit(ADD, e, e, T1);
        } else {
            asm.emit(XOR, T0, c, d);
            asm.emit(XOR, T0, T0, b);
        }
        asm.emit(ADD, e, e, word(t));
        words.rotateLeft(b, b, 30, T1);
        asm.emit(ADD, e, e, T0);
        words.rotateLeft(T0, state(0, t), 5, T1);
        asm.emit(ADD, e, e, T0);
    }

    private static Register word(int t) {
        return SCHEDULE.get(t % SCHEDULE.size());
    }

    private static Register state(int role, int t) {
        return STATE.get(Math.floorMod(role - t, STATE.size()));
    }
}
