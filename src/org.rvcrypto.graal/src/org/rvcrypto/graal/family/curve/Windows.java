// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * Reads a scalar as signed digits of a few bits, and finds their multiples in tables. A table begins with the neutral point, and ends with the
 * multiple 2^(bits - 1). A secret digit reads all of its table.
 */
final class Windows {
    /** As many sums as a scan keeps in registers. */
    private static final List<Register> SUMS = List.of(A3, A4, A5, A6, A7, T3, T4, T5, T6, S1, S2, S3, S4, S5, S6);

    final int bits;
    /** The word of the frame that is all ones if the last digit was negative. */
    final int sign;
    /** The one that has its size. */
    final int size;
    private final Frame frame;
    private final RISCV64MacroAssembler asm;

    Windows(Frame frame, int bits) {
        this.frame = frame;
        this.asm = frame.asm;
        this.bits = bits;
        sign = frame.word();
        size = frame.word();
    }

    int entries() {
        return (1 << bits - 1) + 1;
    }

    /** For a scalar of so many bits. */
    int digits(int scalarBits) {
        return scalarBits / bits + 1;
    }

    /**
     * By Booth's recoding: the digit's bits, plus the one below them, less 2^bits if the highest is set. The scalar has zero words on both sides.
     *
     * @param place gives the digit's index, from the frame
     */
    void readDigit(int scalar, Function<Frame.Memory, Term> place) {
        frame.formula(memory -> {
            Term position = place.apply(memory).times(memory.formula.number(bits)).plus(Long.SIZE - 1);
            Term address = position.shiftRight(6).shiftAndAdd(3, memory.formula.read(SP)).plus(memory.formula.number(scalar - Long.BYTES));
            Term window = address.lookUp(LD, 0).apply(SRL, position).or(address.lookUp(LD, Long.BYTES).shiftLeft(1).apply(SLL, position.not()))
                    .and((2 << bits) - 1);
            Term negative = window.shiftRight(bits).negated();
            memory.store(sign, negative);
            memory.store(size, window.xor(negative).and((1 << bits) - 1).plus(1).shiftRight(1));
        });
    }

    /** Copies the last digit's entry of so many longs into the frame, from the table at a1. */
    void lookUp(int target, int longs, boolean isSecret) {
        asm.emit(LD, A2, SP, size);
        if (!isSecret) {
            frame.formula(memory -> {
                Term entry = memory.formula.take(A2).times(memory.formula.number(longs * Long.BYTES)).plus(memory.formula.take(A1));
                IntStream.range(0, longs).forEach(i -> memory.store(target + i * Long.BYTES, entry.lookUp(LD, i * Long.BYTES)));
            });
            return;
        }
        for (int first = 0; first < longs; first += SUMS.size()) {
            scan(target, longs, first, SUMS.subList(0, Math.min(SUMS.size(), longs - first)));
        }
    }

    /** Every entry is masked, and all are summed. */
    private void scan(int target, int longs, int first, List<Register> sums) {
        asm.mv(A0, A1);
        asm.mv(S8, A2);
        asm.li(S9, (long) (entries() - 1) * longs * Long.BYTES);
        asm.emit(ADD, S9, S9, A1);
        asm.emit(SLTIU, T1, S8, 1);
        asm.emit(SUB, T1, ZERO, T1);
        for (int i = 0; i < sums.size(); i++) {
            asm.emit(LD, sums.get(i), A0, (first + i) * Long.BYTES);
        }
        sums.forEach(sum -> asm.emit(AND, sum, sum, T1));
        Label next = asm.here();
        Formula formula = new Formula(asm, List.of(T1, T2, S10));
        Term entry = formula.take(A0).plus(longs * Long.BYTES);
        Term left = formula.take(S8).plus(-1);
        Term mask = left.apply(SLTIU, 1).negated();
        for (int i = 0; i < sums.size(); i++) {
            formula.set(sums.get(i), formula.take(sums.get(i)).or(entry.lookUp(LD, (first + i) * Long.BYTES).and(mask)));
        }
        formula.set(List.of(A0, S8), List.of(entry, left));
        formula.emit();
        asm.branch(BNE, A0, S9, next);
        frame.address(A0, target);
        for (int i = 0; i < sums.size(); i++) {
            asm.emit(SD, sums.get(i), A0, (first + i) * Long.BYTES);
        }
    }
}
