// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.digest;

import static org.rvcrypto.graal.asm.Abi.T2;

import java.util.List;
import java.util.stream.IntStream;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Registers;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/** MD5, with the block in registers. Extensions: none; better with Zbb. */
public final class Md5 {
    private static final int BLOCK_BYTES = 64;
    private static final int BLOCK_WORDS = 16;
    private static final int[][] ROTATIONS = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    /** Each round walks the block from a first word, by a stride. */
    private static final int[] FIRST_WORD = {0, 1, 5, 0};
    private static final int[] STRIDE = {1, 5, 3, 7};
    private static final int[] SINES = IntStream.rangeClosed(1, 64).map(n -> (int) (long) Math.scalb(Math.abs(StrictMath.sin(n)), 32)).toArray();

    /** Two steps of the third round share a pair of their three words. */
    private Term shared;

    private Md5() {
    }

    public static Kernel kernel(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> {
            Registers registers = new Registers(Abi.ARGUMENTS);
            List<Register> state = registers.take(4);
            Register sines = registers.take();
            asm.la(sines, asm.constant(SINES));
            BlockLoop loop = new BlockLoop(asm, BLOCK_BYTES, BLOCK_BYTES);
            loop.emitChained(Word.INT, state, () -> {
                loop.take(T2, Integer.BYTES);
                Formula formula = new Formula(asm);
                return new Md5().compress(formula.take(state), formula.take(T2), formula.read(sines));
            });
        }, needs);
    }

    private List<Term> compress(List<Term> initial, Term block, Term sines) {
        List<Term> words = IntStream.range(0, BLOCK_WORDS).mapToObj(i -> Word.INT.load(block, i)).toList();
        List<Term> state = initial;
        for (int step = 0; step < SINES.length; step++) {
            int round = step / BLOCK_WORDS;
            Term b = state.get(1);
            Term sum = state.get(0).plus(words.get((FIRST_WORD[round] + STRIDE[round] * step) % BLOCK_WORDS)).plus(Word.INT.lookUp(sines, step));
            sum = plusFunction(sum, step, b, state.get(2), state.get(3));
            state = List.of(state.get(3), sum.rotateLeft(32, ROTATIONS[round][step % 4]).plus(b), b, state.get(2));
        }
        return state;
    }

    /** Each step waits for b, so b comes last. */
    private Term plusFunction(Term sum, int step, Term b, Term c, Term d) {
        boolean negates = b.formula().has(Extension.ZBB);
        return switch (step / BLOCK_WORDS) {
            case 0 -> sum.plus(b.choose(c, d));
            case 1 -> negates ? sum.plus(c.apply(RegisterOp.ANDN, d)).plus(b.and(d)) : sum.plus(d.choose(b, c));
            case 2 -> {
                shared = step % 2 == 0 ? b.xor(c) : shared;
                yield sum.plus(shared.xor(step % 2 == 0 ? d : b));
            }
            default -> sum.plus((negates ? b.apply(RegisterOp.ORN, d) : d.not().or(b)).xor(c));
        };
    }
}
