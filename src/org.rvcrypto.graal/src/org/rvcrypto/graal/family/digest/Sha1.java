// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.digest;

import static org.rvcrypto.graal.asm.Abi.A1;
import static org.rvcrypto.graal.asm.Abi.T2;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Registers;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/** SHA-1, with the whole schedule in registers. Extensions: none; better with Zbb. */
public final class Sha1 {
    private static final int BLOCK_BYTES = 64;
    private static final int BLOCK_WORDS = 16;
    private static final int ROUNDS_OF_A_STAGE = 20;
    /** Each stage adds 2^30 times the square root of one of these. */
    private static final int[] RADICANDS = {2, 3, 5, 10};

    private Sha1() {
    }

    public static Kernel kernel(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> {
            List<Register> state = new Registers(List.of(A1)).take(5);
            BlockLoop loop = new BlockLoop(asm, BLOCK_BYTES, BLOCK_BYTES);
            loop.emitChained(Word.INT, state, () -> {
                loop.take(T2, Word.INT.bigEndianAlignment(asm));
                Formula formula = new Formula(asm);
                return compress(formula, formula.take(state), formula.take(T2));
            });
        }, needs);
    }

    private static List<Term> compress(Formula formula, List<Term> initial, Term block) {
        List<Term> w = new ArrayList<>(IntStream.range(0, BLOCK_WORDS).mapToObj(t -> Word.INT.loadBigEndian(block, t)).toList());
        List<Term> state = initial;
        for (int stage = 0; stage < RADICANDS.length; stage++) {
            Term k = formula.number((int) (long) Math.scalb(Math.sqrt(RADICANDS[stage]), 30));
            for (int t = stage * ROUNDS_OF_A_STAGE; t < (stage + 1) * ROUNDS_OF_A_STAGE; t++) {
                if (t >= BLOCK_WORDS) {
                    w.add(w.get(t - 16).xor(w.get(t - 14)).xor(w.get(t - 8)).xor(w.get(t - 3)).rotateLeft(32, 1));
                }
                state = round(stage, state, k, w.get(t));
            }
        }
        return state;
    }

    private static List<Term> round(int stage, List<Term> state, Term k, Term w) {
        Term a = state.get(0);
        Term b = state.get(1);
        Term c = state.get(2);
        Term d = state.get(3);
        Term sum = state.get(4).plus(k).plus(w);
        sum = switch (stage) {
            case 0 -> sum.plus(b.choose(c, d));
            // The majority, as two terms that share no bit.
            case 2 -> sum.plus(c.and(d)).plus(c.xor(d).and(b));
            default -> sum.plus(c.xor(d).xor(b));
        };
        return List.of(sum.plus(a.rotateLeft(32, 5)), a, b.rotateLeft(32, 30), c, d);
    }
}
