// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.digest;

import static org.rvcrypto.graal.asm.Abi.A1;
import static org.rvcrypto.graal.asm.Abi.SP;
import static org.rvcrypto.graal.asm.Abi.T2;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Registers;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * SHA-256 and SHA-512 in integer registers. The schedule's last 16 words lie on the stack, and its last 7 in registers too.
 * Extensions: none; better with Zbb, and with Zknh.
 */
public final class Sha2Scalar {
    private final RISCV64MacroAssembler asm;
    private final Sha2 sha;
    private final Word word;
    private final Registers registers = new Registers(List.of(A1));
    private final List<Register> stateHomes = registers.take(8);
    private final List<Register> recentHomes = registers.take(7);
    private final Register oldestHome = registers.take();
    private final Register differenceHome = registers.take();
    private final Register constants = registers.take();

    private Formula formula;
    /** From a to h. */
    private List<Term> state;
    /** One round's a ^ b is the next one's b ^ c. */
    private Term difference;

    private Sha2Scalar(RISCV64MacroAssembler asm, Sha2 sha) {
        this.asm = asm;
        this.sha = sha;
        word = sha.bits == Long.SIZE ? Word.LONG : Word.INT;
    }

    public static Kernel kernel(Sha2 sha, String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> new Sha2Scalar(asm, sha).emit(), needs);
    }

    private void emit() {
        BlockLoop loop = new BlockLoop(asm, sha.blockBytes(), sha.blockBytes());
        loop.emitChained(word, stateHomes, () -> {
            loop.take(T2, word.bigEndianAlignment(asm));
            asm.la(constants, sha.roundConstants(asm));
            loop.mark(constants, (sha.rounds - Sha2.BLOCK_WORDS) * word.bytes);
            firstRounds();
            Label again = asm.here();
            asm.add(constants, constants, sha.blockBytes());
            laterRounds();
            loop.repeatUntilMark(constants, again);
            return new Formula(asm).take(stateHomes);
        });
    }

    private void firstRounds() {
        begin();
        difference = state.get(1).xor(state.get(2));
        Term block = formula.take(T2);
        List<Term> w = new ArrayList<>();
        for (int t = 0; t < Sha2.BLOCK_WORDS; t++) {
            w.add(word.loadBigEndian(block, t));
            round(t, w.getLast());
        }
        end(w, word.load(formula.read(SP), 0));
    }

    /** w[t] = w[t - 16] + sigma0(w[t - 15]) + w[t - 7] + sigma1(w[t - 2]) */
    private void laterRounds() {
        begin();
        difference = formula.take(differenceHome);
        Term oldest = formula.take(oldestHome);
        List<Term> w = new ArrayList<>(formula.take(recentHomes));
        for (int t = 0; t < Sha2.BLOCK_WORDS; t++) {
            Term sum = oldest.plus(w.get(w.size() - 7));
            oldest = word.load(formula.read(SP), (t + 1) % Sha2.BLOCK_WORDS);
            w.add(sum.plus(sigma(sha.ofRecentWord, w.get(w.size() - 2), true)).plus(sigma(sha.ofOldWord, oldest, true)));
            round(t, w.getLast());
        }
        end(w, oldest);
    }

    private void round(int t, Term w) {
        Term a = state.get(0);
        Term b = state.get(1);
        Term e = state.get(4);
        word.store(formula.read(SP), t, w);
        Term sum = state.get(7).plus(w).plus(word.lookUp(formula.read(constants), t)).plus(e.choose(state.get(5), state.get(6)))
                .plus(sigma(sha.ofE, e, false));
        Term newE = state.get(3).plus(sum);
        Term earlier = difference;
        difference = a.xor(b);
        Term majority = earlier.and(difference).xor(b);
        state = List.of(sum.plus(majority).plus(sigma(sha.ofA, a, false)), a, b, state.get(2), newE, e, state.get(5), state.get(6));
    }

    private Term sigma(Sha2.Sigma sigma, Term x, boolean thirdIsShift) {
        if (asm.has(Extension.ZKNH)) {
            return x.apply(sigma.instruction());
        } else if (!asm.has(Extension.ZBB) && word == Word.LONG) {
            List<Integer> distances = List.of(sigma.first(), sigma.second(), sigma.third());
            return sumOfShifts(x, Term::shiftRight, distances.stream())
                    .xor(sumOfShifts(x, Term::shiftLeft, distances.stream().limit(thirdIsShift ? 2 : 3).map(right -> Long.SIZE - right)));
        }
        // Without Zbb, a shift is a rotation once the word is in both halves.
        Term upper = asm.has(Extension.ZBB) ? null : x.shiftLeft(32);
        IntFunction<Term> rotated = upper == null ? distance -> x.rotateRight(word.bits, distance) : upper.or(upper.shiftRight(32))::shiftRight;
        return rotated.apply(sigma.first()).xor(rotated.apply(sigma.second()))
                .xor(thirdIsShift ? x.shiftRight(word.bits, sigma.third()) : rotated.apply(sigma.third()));
    }

    /** By Horner's rule, from the longest distance down. */
    private static Term sumOfShifts(Term x, BiFunction<Term, Integer, Term> shift, Stream<Integer> distances) {
        List<Integer> falling = distances.sorted(Comparator.reverseOrder()).toList();
        Term sum = x;
        for (int i = 1; i < falling.size(); i++) {
            sum = shift.apply(sum, falling.get(i - 1) - falling.get(i)).xor(x);
        }
        return shift.apply(sum, falling.getLast());
    }

    private void begin() {
        formula = new Formula(asm);
        state = formula.take(stateHomes);
    }

    private void end(List<Term> w, Term oldest) {
        formula.set(stateHomes, state);
        formula.set(recentHomes, w.subList(w.size() - recentHomes.size(), w.size()));
        formula.set(oldestHome, oldest);
        formula.set(differenceHome, difference);
        formula.emit();
    }
}
