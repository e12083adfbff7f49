// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.digest;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.Arrays;
import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.WordOps;

/**
 * SHA-256 and SHA-512 in integer registers. The schedule's last 16 words lie on the stack, and its last 8 in registers too.
 * Extensions: none; better with Zbb, and with Zknh. Contract: {@code Routine.SHA256}. Clobbers: all usable registers.
 */
public final class Sha2Scalar {
    private static final List<Register> STATE = List.of(S1, S2, S3, S4, S5, S6, S8, S9);
    private static final List<Register> RECENT = List.of(A0, A1, A2, A3, A4, A5, A6, A7);
    /** The words of 16 and 15 rounds ago take turns here. */
    private static final List<Register> OLD = List.of(T3, T4);
    /** One round's a ^ b is the next one's b ^ c. */
    private static final List<Register> DIFFERENCE = List.of(T5, T6);
    private static final Register CONSTANTS = S10;

    private final RISCV64MacroAssembler asm;
    private final Sha2 sha;
    private final WordOps words;
    private final BlockLoop loop;

    private Sha2Scalar(RISCV64MacroAssembler asm, Sha2 sha) {
        this.asm = asm;
        this.sha = sha;
        words = new WordOps(asm, sha.bits);
        loop = new BlockLoop(asm, sha.blockBytes(), sha.blockBytes());
    }

    public static Kernel kernel(Sha2 sha, String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> new Sha2Scalar(asm, sha).emit(), needs);
    }

    private void emit() {
        loop.emitChained(words, STATE, () -> {
            Register block = OLD.getFirst();
            loop.take(block, words.bigEndianAlignment(), T2);
            asm.la(CONSTANTS, sha.roundConstants(asm));
            loop.mark(CONSTANTS, (sha.rounds - Sha2.BLOCK_WORDS) * words.bytes());
            asm.emit(XOR, DIFFERENCE.getLast(), STATE.get(1), STATE.get(2));
            for (int t = 0; t < Sha2.BLOCK_WORDS; t++) {
                words.loadBigEndian(at(RECENT, t), block, t, T0);
                round(t);
            }
            words.load(OLD.getFirst(), SP, 0);
            Label sixteenRounds = asm.here();
            asm.emit(ADDI, CONSTANTS, CONSTANTS, sha.blockBytes());
            for (int t = 0; t < Sha2.BLOCK_WORDS; t++) {
                schedule(t);
                round(t);
            }
            loop.repeatUntilMark(CONSTANTS, sixteenRounds);
        });
    }

    private void schedule(int t) {
        Register word = at(RECENT, t);
        words.load(at(OLD, t + 1), SP, (t + 1) % Sha2.BLOCK_WORDS);
        asm.emit(ADD, word, at(OLD, t), at(RECENT, t - 7));
        addSigma(word, at(RECENT, t - 2), sha.ofRecentWord, true);
        addSigma(word, at(OLD, t + 1), sha.ofOldWord, true);
    }

    /** The registers change roles, so that nothing is moved. */
    private void round(int t) {
        Register a = at(STATE, -t);
        Register b = at(STATE, 1 - t);
        Register d = at(STATE, 3 - t);
        Register e = at(STATE, 4 - t);
        Register h = at(STATE, 7 - t);
        Register majority = at(DIFFERENCE, t + 1);
        words.load(T1, CONSTANTS, t);
        words.store(at(RECENT, t), SP, t);
        asm.emit(ADD, h, h, at(RECENT, t));
        words.choose(T0, e, at(STATE, 5 - t), at(STATE, 6 - t));
        asm.emit(ADD, h, h, T1);
        asm.emit(XOR, at(DIFFERENCE, t), a, b);
        asm.emit(ADD, h, h, T0);
        asm.emit(AND, majority, majority, at(DIFFERENCE, t));
        addSigma(h, e, sha.ofE, false);
        asm.emit(XOR, majority, majority, b);
        asm.emit(ADD, d, d, h);
        asm.emit(ADD, h, h, majority);
        addSigma(h, a, sha.ofA, false);
    }

    private void addSigma(Register sum, Register word, Sha2.Sigma sigma, boolean thirdIsShift) {
        if (asm.has(Extension.ZKNH)) {
            asm.emit(sigma.instruction(), T0, word);
        } else if (!asm.has(Extension.ZBB) && sha == Sha2.SHA512) {
            sigmaByShifts(word, sigma, thirdIsShift);
        } else {
            if (!asm.has(Extension.ZBB)) {
                // With the word in both halves of t2, a shift is a rotation.
                asm.emit(SLLI, T2, word, Integer.SIZE);
                asm.emit(SRLI, T0, T2, Integer.SIZE);
                asm.emit(OR, T2, T2, T0);
            }
            rotateRight(T0, word, sigma.first());
            rotateRight(T1, word, sigma.second());
            asm.emit(XOR, T0, T0, T1);
            if (thirdIsShift) {
                words.shiftRight(T1, word, sigma.third());
            } else {
                rotateRight(T1, word, sigma.third());
            }
            asm.emit(XOR, T0, T0, T1);
        }
        asm.emit(ADD, sum, sum, T0);
    }

    /** Into t0. The shifts to the right nest in one chain and those to the left in another, and the two take turns. */
    private void sigmaByShifts(Register word, Sha2.Sigma sigma, boolean thirdIsShift) {
        int[] right = {sigma.first(), sigma.second(), sigma.third()};
        int[] left = new int[thirdIsShift ? 2 : 3];
        Arrays.setAll(left, i -> sha.bits - right[i]);
        Arrays.sort(right);
        Arrays.sort(left);
        for (int i = right.length - 1; i >= 0; i--) {
            asm.emit(SRLI, T0, i == right.length - 1 ? word : T0, right[i] - (i == 0 ? 0 : right[i - 1]));
            if (i < left.length) {
                asm.emit(SLLI, T1, i == left.length - 1 ? word : T1, left[i] - (i == 0 ? 0 : left[i - 1]));
            }
            asm.emit(XOR, T0, T0, i == 0 ? T1 : word);
            if (i > 0 && i < left.length) {
                asm.emit(XOR, T1, T1, word);
            }
        }
    }

    private void rotateRight(Register rd, Register word, int distance) {
        if (!asm.has(Extension.ZBB)) {
            asm.emit(SRLI, rd, T2, distance);
        } else {
            words.rotateLeft(rd, word, sha.bits - distance, T2);
        }
    }

    private static Register at(List<Register> ring, int index) {
        return ring.get(Math.floorMod(index, ring.size()));
    }
}
