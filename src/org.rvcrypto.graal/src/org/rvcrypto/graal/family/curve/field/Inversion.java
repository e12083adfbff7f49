// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve.field;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.family.curve.field.Sum.Variable;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * Inverts by the division steps of Bernstein and Yang, a limb's bits at a time. The steps on the lowest limbs give a matrix, which then goes
 * over the two whole numbers, and in the field over their cofactors. One product checks the result, so nothing here needs a proof of its own.
 */
public final class Inversion {
    /** The word of the frame that stays zero while every result has been right. */
    public final int doubt;

    private final Frame frame;
    private final RISCV64MacroAssembler asm;
    private final int batch;
    /** Twice the steps' delta, negated. It starts at a half, which takes fewer steps than the paper's one. */
    private final int delta;

    /** The remainders f and g as plain integers, their cofactors, and the matrix by rows. */
    private final List<Variable> remainders;
    private final List<Variable> cofactors;
    private final List<Variable> matrix;

    /** It serves any field with as many limbs and bits. */
    public Inversion(FieldCode code) {
        frame = code.frame;
        asm = frame.asm;
        doubt = frame.word();
        batch = frame.word();
        delta = frame.word();
        remainders = code.variables(2, 0, 1);
        cofactors = code.variables(2, 2, 2);
        matrix = code.variables(4, 1, 1);
        asm.emit(SD, ZERO, SP, doubt);
    }

    /** That of zero is zero. */
    public void invert(FieldCode code, Variable value) {
        Field field = code.field;
        // Wuille's bound on the steps, from the bits of the modulus.
        int batches = Math.ceilDiv((45907 * field.modulus().bitLength() + 26313) / 19929, field.bits());
        BigInteger scale = field.radix().pow(batches + 1).multiply(BigInteger.TWO.modPow(BigInteger.valueOf(-batches * field.bits()),
                field.modulus()));
        code.step(() -> {
            code.set(remainders.getLast(), code.normalised(value));
            code.setLimbs(remainders.getFirst(), field.split(field.modulus()));
            Stream.concat(Stream.of(cofactors.getFirst()), matrix.stream()).forEach(each -> code.set(each, BigInteger.ZERO));
            code.set(cofactors.getLast(), scale);
        });
        frame.formula(memory -> memory.store(delta, memory.formula.number(-1)));
        frame.repeat(batches, batch, () -> code.step(() -> {
            takeSteps(field.bits());
            frame.formula(memory -> moveRemainders(field, memory));
            code.set(cofactors, Stream.of(0, 2).map(row -> code.product(matrix.get(row), cofactors.getFirst())
                    .plus(code.product(matrix.get(row + 1), cofactors.getLast()))).toList());
        }));
        code.step(() -> finish(code, value));
    }

    /** The remainder f is now 1 or -1. */
    private void finish(FieldCode code, Variable value) {
        Variable inverse = cofactors.getFirst();
        frame.formula(memory -> memory.store(batch, memory.load(remainders.getFirst().offset + code.field.bytes() - Long.BYTES)
                .shiftSigned(Long.SIZE - 1)));
        code.negateIf(batch, inverse);
        code.testZero(batch, code.product(code.product(value, inverse), value).minus(value));
        frame.formula(memory -> memory.store(doubt, memory.load(doubt).or(memory.load(batch).not())));
        code.set(value, inverse);
    }

    /** Each row is a remainder's lowest limb, and its two entries of the matrix. */
    private void takeSteps(int count) {
        List<Register> upper = List.of(A0, A1, A2);
        List<Register> lower = List.of(A3, A4, A5);
        frame.formula(memory -> {
            Formula formula = memory.formula;
            formula.set(upper, List.of(memory.load(remainders.getFirst().offset), formula.number(1), formula.number(0)));
            formula.set(lower, List.of(memory.load(remainders.getLast().offset), formula.number(0), formula.number(1)));
            formula.set(List.of(A6, A7), List.of(memory.load(delta), formula.number(count)));
        });
        Label again = asm.here();
        frame.formula(memory -> {
            Formula formula = memory.formula;
            Term isOdd = formula.take(A3).and(1).negated();
            Term swaps = formula.take(A6).shiftSigned(Long.SIZE - 1).and(isOdd);
            for (int i = 0; i < upper.size(); i++) {
                Term f = formula.take(upper.get(i));
                Term g = formula.take(lower.get(i)).plus(f.xor(swaps).minus(swaps).and(isOdd));
                formula.set(upper.get(i), f.plus(g.and(swaps)).shiftLeft(i == 0 ? 0 : 1));
                formula.set(lower.get(i), g.shiftRight(i == 0 ? 1 : 0));
            }
            formula.set(List.of(A6, A7), List.of(formula.take(A6).xor(swaps).minus(swaps).plus(-2), formula.take(A7).plus(-1)));
        });
        asm.branch(BNE, A7, ZERO, again);
        frame.formula(memory -> {
            List<Term> entries = memory.formula.take(List.of(A1, A2, A4, A5));
            memory.store(delta, memory.formula.take(A6));
            IntStream.range(0, entries.size()).forEach(i -> memory.store(matrix.get(i).offset, entries.get(i)));
        });
    }

    /** The lowest limb of each product is zero, and is dropped. */
    private void moveRemainders(Field field, Frame.Memory memory) {
        List<List<Term>> moved = new ArrayList<>();
        for (int row = 0; row < 2; row++) {
            Columns columns = new Columns(field);
            List<Columns.Left> entries = matrix.subList(2 * row, 2 * row + 2).stream().map(entry -> columns.left(memory.load(entry.offset))).toList();
            List<Term> sums = new ArrayList<>();
            for (int limb = 0; limb < field.limbs(); limb++) {
                for (int i = 0; i < 2; i++) {
                    columns.addProduct(limb, entries.get(i), memory.load(remainders.get(i).offset + limb * Long.BYTES)
                            .shiftLeft(columns.rightShift()));
                }
                sums.add(columns.take(limb));
            }
            sums.add(columns.take(field.limbs()));
            sums.set(1, sums.get(1).plus(sums.getFirst().shiftSigned(field.bits())));
            moved.add(new Carries(field, memory.formula).ripple(sums.subList(1, sums.size())));
        }
        IntStream.range(0, 2 * field.limbs()).forEach(i -> memory.store(remainders.getFirst().offset + i * Long.BYTES,
                moved.get(i / field.limbs()).get(i % field.limbs())));
    }
}
