// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.digest;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.ImmediateOp.SLLI;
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

    /** The schedule and the round's function take turns, so that a core that issues two instructions in order finds two. */
    private void round(int stage, int t) {
        Register a = state(0, t);
        Register b = state(1, t);
        Register c = state(2, t);
        Register d = state(3, t);
        Register e = state(4, t);
        mixIn(t, 14);
        asm.emit(XOR, T0, c, d);
        asm.emit(ADD, e, e, CONSTANT);
        asm.emit(stage % 2 == 0 ? AND : XOR, T0, T0, b);
        mixIn(t, 8);
        if (stage == 0) {
            asm.emit(XOR, T0, T0, d);
        } else if (stage == 2) {
            // The majority, as two terms that share no bit.
            asm.emit(AND, T1, c, d);
        }
        mixIn(t, 3);
        asm.emit(ADD, e, e, T0);
        if (stage == 2) {
            asm.emit(ADD, e, e, T1);
        }
        if (asm.has(Extension.ZBB)) {
            if (t >= SCHEDULE.size()) {
                words.rotateLeft(word(t), word(t), 1, T1);
            }
            words.rotateLeft(T0, a, 5, T1);
            asm.emit(ADD, e, e, word(t));
            words.rotateLeft(b, b, 30, T1);
        } else {
            rotateByShifts(t, a, b, e);
        }
        asm.emit(ADD, e, e, T0);
    }

    private void mixIn(int t, int age) {
        if (t >= SCHEDULE.size()) {
            asm.emit(XOR, word(t), word(t), word(t - age));
        }
    }

    /** The two parts of a's rotation share no bit, so they are added one by one. The second is left in t0. */
    private void rotateByShifts(int t, Register a, Register b, Register e) {
        words.shiftRight(T0, a, Integer.SIZE - 5);
        if (t >= SCHEDULE.size()) {
            words.rotateLeft(word(t), word(t), 1, T1);
        }
        asm.emit(ADD, e, e, T0);
        words.shiftRight(T1, b, Integer.SIZE - 30);
        asm.emit(SLLI, b, b, 30);
        asm.emit(SLLI, T0, a, 5);
        asm.emit(ADD, e, e, word(t));
        asm.emit(OR, b, b, T1);
    }

    private static Register word(int t) {
        return SCHEDULE.get(t % SCHEDULE.size());
    }

    private static Register state(int role, int t) {
        return STATE.get(Math.floorMod(role - t, STATE.size()));
    }
}
