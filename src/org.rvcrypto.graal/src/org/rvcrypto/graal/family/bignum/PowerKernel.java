// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.bignum;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;

import java.util.List;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.family.bignum.runtime.PowerWork;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Registers;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * A step of an exponentiation, on {@link Strips}. No branch and no address depends on a number, or on which slot is wanted.
 * Extensions: none. Contract: {@link PowerWork}. Clobbers: all usable registers, and 128 bytes of stack.
 */
final class PowerKernel {
    private static final int BLOCK_BYTES = Strips.BLOCK_BYTES;

    private final Frame frame;
    private final RISCV64MacroAssembler asm;
    private final Strips strips;

    /** Words of the frame: the bytes of a number, addresses, and the counts of loops. */
    private final int size;
    private final int work;
    private final int step;
    private final int modulus;
    private final int product;
    private final int source;
    private final int target;
    private final int offset;
    private final int squaringsLeft;

    private PowerKernel(Frame frame) {
        this.frame = frame;
        asm = frame.asm;
        strips = new Strips(frame);
        size = frame.word();
        work = frame.word();
        step = frame.word();
        modulus = frame.word();
        product = frame.word();
        source = frame.word();
        target = frame.word();
        offset = frame.word();
        squaringsLeft = frame.word();
    }

    static Kernel kernel() {
        return new Kernel("mul", Timing.CONSTANT, asm -> Frame.emit(asm, 0, 16, frame -> new PowerKernel(frame).emit()));
    }

    private void emit() {
        readStep();
        Label squared = new Label();
        Label again = asm.here();
        asm.emit(LD, T1, SP, squaringsLeft);
        asm.branch(BEQ, T1, ZERO, squared);
        frame.formula(memory -> memory.store(squaringsLeft, memory.formula.take(T1).plus(-1)));
        square();
        frame.call("reduce", this::reduce);
        asm.jmp(again);
        asm.bind(squared);
        eachBlock(0, this::fetchFactor);
        multiply();
        frame.call("reduce", this::reduce);
        eachBlock(0, () -> frame.formula(memory -> {
            Term factor = factor(memory).plus(memory.load(offset));
            Term zero = memory.formula.number(0);
            IntStream.range(0, PowerWork.BLOCK_LIMBS).forEach(i -> factor.store(SD, i * Long.BYTES, zero));
        }));
        frame.formula(memory -> memory.formula.set(A0, memory.load(work).load(LD, PowerWork.STEPS_LEFT * Long.BYTES)));
    }

    private void readStep() {
        frame.formula(memory -> {
            Term header = memory.formula.take(A0);
            Term left = header.load(LD, PowerWork.STEPS_LEFT * Long.BYTES).plus(-1);
            header.store(SD, PowerWork.STEPS_LEFT * Long.BYTES, left);
            memory.store(work, header);
            memory.store(size, header.load(LD, PowerWork.LIMBS * Long.BYTES).shiftLeft(3));
            memory.store(strips.inverse, header.load(LD, PowerWork.INVERSE * Long.BYTES));
            memory.store(modulus, header.plus(PowerWork.HEADER * Long.BYTES));
            memory.store(product, slot(memory, memory.formula.number(PowerWork.PRODUCT)));
            Term bytes = left.shiftAndAdd(3, slot(memory, memory.formula.number(PowerWork.SLOTS)));
            memory.store(step, bytes);
            memory.store(source, slot(memory, bytes.load(LBU, PowerWork.SOURCE)));
            memory.store(target, slot(memory, bytes.load(LBU, PowerWork.TARGET)));
            memory.store(squaringsLeft, bytes.load(LBU, PowerWork.SQUARINGS));
        });
    }

    /** Each block by itself, and then twice by those above it. */
    private void square() {
        eachBlock(0, () -> {
            frame.formula(memory -> {
                Term at = memory.load(offset);
                memory.formula.set(List.of(A0, A2), List.of(memory.load(source).plus(at), at.shiftAndAdd(1, memory.load(product))));
            });
            strips.squareBlock();
        });
        eachBlock(BLOCK_BYTES, () -> {
            frame.formula(memory -> {
                Term at = memory.load(offset);
                Term number = memory.load(source);
                Term above = number.plus(at);
                memory.store(strips.streamEnd, number.plus(memory.load(size)));
                memory.formula.set(List.of(A0, A1, A2), List.of(above.plus(-BLOCK_BYTES), above,
                        at.shiftAndAdd(1, memory.load(product)).plus(-BLOCK_BYTES)));
            });
            strips.multiply(true);
        });
    }

    private void multiply() {
        frame.formula(memory -> memory.store(strips.streamEnd, memory.load(source).plus(memory.load(size))));
        eachBlock(0, () -> {
            frame.formula(memory -> {
                Term at = memory.load(offset);
                memory.formula.set(List.of(A0, A1, A2), List.of(factor(memory).plus(at), memory.load(source), memory.load(product).plus(at)));
            });
            strips.multiply(false);
        });
    }

    /** Moves the product to the target, which becomes the source. */
    private void reduce() {
        frame.formula(memory -> memory.store(strips.streamEnd, memory.load(modulus).plus(memory.load(size))));
        eachBlock(0, () -> {
            frame.formula(memory -> memory.formula.set(List.of(A0, A1, A2),
                    List.of(memory.load(modulus), memory.load(modulus), memory.load(product).plus(memory.load(offset)))));
            strips.reduce();
        });
        frame.formula(memory -> {
            Term to = memory.load(target);
            memory.store(source, to);
            memory.formula.set(List.of(A0, A1, A2, A3, A4), List.of(to, memory.load(product).plus(memory.load(size)), to.plus(memory.load(size)),
                    memory.formula.number(0), memory.formula.number(-1).shiftRight(Long.SIZE - PowerWork.LIMB_BITS)));
        });
        Label again = asm.here();
        frame.formula(memory -> carryBlock(memory.formula));
        asm.branch(BNE, A0, A2, again);
    }

    /** From the columns at a1 to the limbs at a0, with the carry in a3 and the mask in a4. */
    private static void carryBlock(Formula formula) {
        Term limbs = formula.take(A0);
        Term columns = formula.take(A1);
        formula.read(A2);
        Term carry = formula.take(A3);
        List<Term> sums = IntStream.range(0, PowerWork.BLOCK_LIMBS).mapToObj(i -> columns.load(LD, i * Long.BYTES)).toList();
        Term zero = formula.number(0);
        for (int i = 0; i < sums.size(); i++) {
            Term sum = sums.get(i).plus(carry);
            columns.store(SD, i * Long.BYTES, zero);
            limbs.store(SD, i * Long.BYTES, sum.and(formula.read(A4)));
            carry = sum.shiftRight(PowerWork.LIMB_BITS);
        }
        formula.set(List.of(A0, A1, A3), List.of(limbs.plus(BLOCK_BYTES), columns.plus(BLOCK_BYTES), carry));
    }

    /** One block of every slot that may be wanted is masked, and all are summed. */
    private void fetchFactor() {
        Registers registers = new Registers(List.of(A0, A1, A2, A3, T0, T1));
        List<Register> sums = registers.take(PowerWork.BLOCK_LIMBS);
        frame.formula(memory -> {
            Term bytes = memory.load(step);
            Term first = bytes.load(LBU, PowerWork.FIRST_READ);
            memory.formula.set(List.of(A0, A1, A2, A3), List.of(slot(memory, first).plus(memory.load(offset)),
                    bytes.load(LBU, PowerWork.WANTED).minus(first), bytes.load(LBU, PowerWork.LAST_READ).minus(first), memory.load(size)));
            sums.forEach(sum -> memory.formula.set(sum, memory.formula.number(0)));
        });
        Label again = asm.here();
        frame.formula(memory -> {
            Formula formula = memory.formula;
            Term entry = formula.take(A0);
            Term mask = formula.take(A1).apply(SLTIU, 1).negated();
            IntStream.range(0, sums.size()).forEach(i -> formula.set(sums.get(i), formula.take(sums.get(i)).or(entry.load(LD, i * Long.BYTES)
                    .and(mask))));
            formula.set(List.of(A0, A1, A2), List.of(entry.plus(formula.read(A3)), formula.take(A1).plus(-1), formula.take(A2).plus(-1)));
        });
        asm.branch(BGE, A2, ZERO, again);
        frame.formula(memory -> {
            List<Term> limbs = memory.formula.take(sums);
            Term factor = factor(memory).plus(memory.load(offset));
            IntStream.range(0, limbs.size()).forEach(i -> factor.store(SD, i * Long.BYTES, limbs.get(i)));
        });
    }

    /** The body finds each block's offset in {@link #offset}. */
    private void eachBlock(int first, Runnable body) {
        asm.li(T1, first);
        Label again = asm.here();
        asm.emit(SD, T1, SP, offset);
        body.run();
        asm.emit(LD, T1, SP, offset);
        asm.emit(LD, T2, SP, size);
        asm.emit(ADDI, T1, T1, BLOCK_BYTES);
        asm.branch(BNE, T1, T2, again);
    }

    private Term factor(Frame.Memory memory) {
        return slot(memory, memory.formula.number(PowerWork.FACTOR));
    }

    private Term slot(Frame.Memory memory, Term index) {
        return index.times(memory.load(size)).plus(memory.load(modulus));
    }
}
