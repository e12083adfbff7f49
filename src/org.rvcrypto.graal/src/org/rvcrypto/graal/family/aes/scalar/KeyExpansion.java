// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.A0;
import static org.rvcrypto.graal.asm.Abi.A1;
import static org.rvcrypto.graal.asm.Abi.A2;
import static org.rvcrypto.graal.asm.Abi.A3;
import static org.rvcrypto.graal.asm.Abi.SP;
import static org.rvcrypto.graal.asm.Abi.T0;
import static org.rvcrypto.graal.asm.Abi.T1;
import static org.rvcrypto.graal.asm.ImmediateOp.ADDI;
import static org.rvcrypto.graal.asm.MemoryOp.LD;
import static org.rvcrypto.graal.asm.MemoryOp.LW;
import static org.rvcrypto.graal.asm.MemoryOp.SD;
import static org.rvcrypto.graal.asm.MemoryOp.SW;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Registers;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Both key schedules of FIPS 197, with no table: the recurrence on words, over a tier's {@link KeySteps}.
 * Contract: {@code KeySchedule.EXPAND}. Clobbers: any of {@code Kernel.USABLE}, v1 and v2, and 32 bytes of stack.
 */
public final class KeyExpansion {
    /** The frame. Only the cursor outlives a bitsliced S-box in a register. */
    private static final int FORWARD = 0;
    private static final int INVERSE = 8;
    private static final int NEXT_CONSTANT = 16;
    private static final int FRAME = 32;
    private static final int[] ROUND_CONSTANTS = IntStream.iterate(1, power -> AesField.multiply(power, 2)).limit(10).map(power -> power << 24)
            .toArray();
    private static final Register KEY = A0;
    private static final Register KEY_BYTES = A1;
    /** The first word of the group that is being made. */
    private static final Register CURSOR = A2;
    private static final Register TARGET = A3;
    private static final Register WORD = A0;

    private final RISCV64MacroAssembler asm;
    private final KeySteps steps;

    private KeyExpansion(RISCV64MacroAssembler asm, KeySteps steps) {
        this.asm = asm;
        this.steps = steps;
    }

    /** Best first. The last one runs anywhere. */
    public static List<Kernel> kernels() {
        return List.of(
                kernel("zknd-zbkb", KeySteps.Zknd::new, Extension.ZKND, Extension.ZBKB),
                kernel("zvkned", KeySteps.Zvkned::new, Extension.V, Extension.ZVKNED, Extension.ZVKB),
                kernel("bitsliced-zbb", KeySteps.Bitsliced::new, Extension.ZBA, Extension.ZBB),
                kernel("bitsliced", KeySteps.Bitsliced::new));
    }

    private static Kernel kernel(String name, Function<RISCV64MacroAssembler, KeySteps> steps, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> new KeyExpansion(asm, steps.apply(asm)).emit(), needs);
    }

    private void emit() {
        asm.emit(ADDI, SP, SP, -FRAME);
        asm.emit(SD, CURSOR, SP, FORWARD);
        asm.emit(SD, TARGET, SP, INVERSE);
        asm.la(T0, asm.constant(ROUND_CONSTANTS));
        asm.emit(SD, T0, SP, NEXT_CONSTANT);
        steps.prepare();
        Label expanded = new Label();
        for (int keyWords : new int[] {4, 8}) {
            Label other = new Label();
            asm.li(T0, 4 * keyWords);
            asm.branch(BranchOp.BNE, KEY_BYTES, T0, other);
            expand(keyWords, expanded);
            asm.bind(other);
        }
        expand(6, expanded);
        asm.bind(expanded);
        invert();
        asm.emit(ADDI, SP, SP, FRAME);
    }

    /** Every schedule ends four words into a group, and the cursor then points at those. */
    private void expand(int keyWords, Label expanded) {
        Formula copy = new Formula(asm, Registers.SCRATCH);
        Term key = copy.take(KEY);
        for (int at = 0; at < 4 * keyWords; at += Integer.BYTES) {
            Term word = key.loadBigEndian(Integer.SIZE, at);
            copy.read(CURSOR).store(SW, at, word);
            copy.set(WORD, word);
        }
        copy.emit();
        Label nextGroup = asm.here();
        asm.emit(ADDI, CURSOR, CURSOR, 4 * keyWords);
        steps.substitute(WORD, CURSOR);
        Formula formula = new Formula(asm);
        Term frame = formula.read(SP);
        Term place = frame.load(LD, NEXT_CONSTANT);
        Term constant = place.lookUp(LW, 0);
        chain(formula, formula.take(WORD).rotateLeft(Integer.SIZE, Byte.SIZE).xor(constant), 0, 4, keyWords);
        frame.store(SD, NEXT_CONSTANT, place.plus(Integer.BYTES));
        formula.set(T0, constant);
        formula.emit();
        asm.li(T1, ROUND_CONSTANTS[(4 * (keyWords + 7) - 4) / keyWords - 1]);
        asm.branch(BranchOp.BEQ, T0, T1, expanded);
        if (keyWords == 8) {
            steps.substitute(WORD, CURSOR);
        }
        Formula rest = new Formula(asm);
        chain(rest, rest.take(WORD), 4, keyWords, keyWords);
        rest.emit();
        asm.jmp(nextGroup);
    }

    /** w[i] = w[i - 1] + w[i - keyWords], for these words of the group. */
    private static void chain(Formula formula, Term previous, int from, int to, int keyWords) {
        Term cursor = formula.read(CURSOR);
        Term word = previous;
        for (int i = from; i < to; i++) {
            word = word.xor(cursor.load(LW, 4 * (i - keyWords)));
            cursor.store(SW, 4 * i, word);
        }
        formula.set(WORD, word);
    }

    /** The first round key stays first. The others follow from the last one down, the inner ones through InvMixColumns. */
    private void invert() {
        Register first = A1;
        asm.emit(LD, first, SP, FORWARD);
        asm.emit(LD, TARGET, SP, INVERSE);
        Formula formula = new Formula(asm);
        List<Term> sources = List.of(formula.read(first), formula.read(CURSOR));
        Term target = formula.read(TARGET);
        List<Term> outer = IntStream.range(0, 8).mapToObj(i -> sources.get(i / 4).load(LW, 4 * (i % 4))).toList();
        IntStream.range(0, 8).forEach(i -> target.store(SW, 4 * i, outer.get(i)));
        formula.emit();
        asm.emit(ADDI, TARGET, TARGET, 32);
        asm.emit(ADDI, CURSOR, CURSOR, -16);
        Label nextKey = asm.here();
        steps.unmix(CURSOR, TARGET, first);
        asm.emit(ADDI, CURSOR, CURSOR, -16);
        asm.emit(ADDI, TARGET, TARGET, 16);
        asm.branch(BranchOp.BNE, CURSOR, first, nextKey);
    }
}
