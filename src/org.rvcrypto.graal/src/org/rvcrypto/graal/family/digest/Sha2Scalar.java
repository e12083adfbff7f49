// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.digest;

import static org.rvcrypto.graal.asm.Abi.A1;
import static org.rvcrypto.graal.asm.Abi.SP;
import static org.rvcrypto.graal.asm.Abi.T2;

import java.util.ArrayList;
import java.util.List;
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
    private Sha2Rounds rounds;

    Sha2Scalar(RISCV64MacroAssembler asm, Sha2 sha) {
        this.asm = asm;
        this.sha = sha;
        word = sha.word;
    }

    public static Kernel kernel(Sha2 sha, String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> new Sha2Scalar(asm, sha).emit(), needs);
    }

    void emit() {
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
        begin(true);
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
        begin(false);
        Term oldest = formula.take(oldestHome);
        List<Term> w = new ArrayList<>(formula.take(recentHomes));
        for (int t = 0; t < Sha2.BLOCK_WORDS; t++) {
            Term sum = oldest.plus(w.get(w.size() - 7));
            oldest = word.load(formula.read(SP), (t + 1) % Sha2.BLOCK_WORDS);
            w.add(sum.plus(rounds.sigma(sha.ofRecentWord, w.get(w.size() - 2), true)).plus(rounds.sigma(sha.ofOldWord, oldest, true)));
            round(t, w.getLast());
        }
        end(w, oldest);
    }

    private void round(int t, Term w) {
        word.store(formula.read(SP), t, w);
        rounds.round(h -> h.plus(w).plus(word.lookUp(formula.read(constants), t)));
    }

    private void begin(boolean isFirst) {
        formula = new Formula(asm);
        List<Term> state = formula.take(stateHomes);
        rounds = new Sha2Rounds(sha, state, isFirst ? state.get(1).xor(state.get(2)) : formula.take(differenceHome));
    }

    private void end(List<Term> w, Term oldest) {
        rounds.putInto(stateHomes, differenceHome);
        formula.set(recentHomes, w.subList(w.size() - recentHomes.size(), w.size()));
        formula.set(oldestHome, oldest);
        formula.emit();
    }
}
