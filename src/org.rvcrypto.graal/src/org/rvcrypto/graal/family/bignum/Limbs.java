// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.bignum;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.formula.Core;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * Arithmetic on numbers of 64-bit limbs, low first, on the stack. BigInteger's ints come high first, so they are copied there and back.
 * The methods write t0 to t6 and s1 to s6, and leave the other registers to their caller.
 */
final class Limbs {
    static final int LIMB = Long.BYTES;
    /** The operands of {@link #addMultiple}. */
    static final Register SOURCE = S1;
    static final Register SOURCE_END = S2;
    static final Register TARGET = S3;
    static final Register FACTOR = S4;
    static final Register CARRY = S5;
    private static final Register ROW = S6;
    private static final int UNROLLED = 4;
    private static final Core BURSTS = Core.inBursts(16);
    private static final List<Register> TEMPORARIES = List.of(T0, T1, T2, T3, T4, T5);

    private final RISCV64MacroAssembler asm;

    Limbs(RISCV64MacroAssembler asm) {
        this.asm = asm;
    }

    /** The bytes of the limbs that hold this many ints. */
    void bytesFor(Register rd, Register ints) {
        asm.emit(ADDI, rd, ints, 1);
        asm.emit(ANDI, rd, rd, -2);
        asm.emit(SLLI, rd, rd, 2);
    }

    /** Lowers sp by a multiple of 16 bytes. {@code frameEnd} gets the old sp. */
    void enter(Register bytes, Register frameEnd) {
        asm.mv(frameEnd, SP);
        asm.emit(SUB, T0, SP, bytes);
        asm.emit(ANDI, SP, T0, -16);
    }

    /** Wipes the frame. */
    void leave(Register frameEnd) {
        clear(SP, frameEnd);
        asm.mv(SP, frameEnd);
    }

    /** Takes a multiple of 16 bytes, and not none. */
    void clear(Register start, Register end) {
        asm.mv(T0, start);
        Label loop = asm.here();
        asm.emit(ADDI, T0, T0, 2 * LIMB);
        asm.emit(SD, ZERO, T0, -2 * LIMB);
        asm.emit(SD, ZERO, T0, -LIMB);
        asm.branch(BLTU, T0, end, loop);
    }

    void unpack(Register limbs, Register ints, Register count) {
        eachLimb(limbs, ints, count, () -> {
            asm.emit(LW, T3, T0, -2 * Integer.BYTES);
            asm.emit(LWU, T4, T0, -Integer.BYTES);
            asm.emit(SLLI, T3, T3, Integer.SIZE);
            asm.emit(OR, T3, T3, T4);
            asm.emit(SD, T3, T1, 0);
        }, () -> {
            asm.emit(LWU, T3, ints, 0);
            asm.emit(SD, T3, T1, 0);
        });
    }

    void pack(Register ints, Register limbs, Register count) {
        eachLimb(limbs, ints, count, () -> {
            asm.emit(LD, T3, T1, 0);
            asm.emit(SW, T3, T0, -Integer.BYTES);
            asm.emit(SRLI, T3, T3, Integer.SIZE);
            asm.emit(SW, T3, T0, -2 * Integer.BYTES);
        }, () -> {
            asm.emit(LW, T3, T1, 0);
            asm.emit(SW, T3, ints, 0);
        });
    }

    /** t1 points at the limb, and t0 behind its ints. An odd count leaves half a limb at the top. */
    private void eachLimb(Register limbs, Register ints, Register count, Runnable whole, Runnable half) {
        Label top = new Label();
        Label done = new Label();
        asm.emit(SLLI, T0, count, 2);
        asm.emit(ADD, T0, T0, ints);
        asm.mv(T1, limbs);
        asm.emit(ADDI, T2, ints, LIMB);
        asm.branch(BLTU, T0, T2, top);
        Label loop = asm.here();
        whole.run();
        asm.emit(ADDI, T0, T0, -LIMB);
        asm.emit(ADDI, T1, T1, LIMB);
        asm.branch(BGEU, T0, T2, loop);
        asm.bind(top);
        asm.branch(BEQ, T0, ints, done);
        half.run();
        asm.bind(done);
    }

    /** Adds FACTOR times the limbs from SOURCE, which may be none, to those from TARGET. Both move on, and CARRY gets the next limb. */
    void addMultiple() {
        Label even = new Label();
        Label whole = new Label();
        Label done = new Label();
        asm.li(CARRY, 0);
        asm.emit(SUB, T6, SOURCE_END, SOURCE);
        asm.emit(ANDI, T0, T6, LIMB);
        asm.branch(BEQ, T0, ZERO, even);
        addProducts(1);
        asm.bind(even);
        asm.emit(ANDI, T0, T6, 2 * LIMB);
        asm.branch(BEQ, T0, ZERO, whole);
        addProducts(2);
        asm.bind(whole);
        asm.branch(BEQ, SOURCE, SOURCE_END, done);
        Label loop = asm.here();
        addProducts(UNROLLED);
        asm.branch(BNE, SOURCE, SOURCE_END, loop);
        asm.bind(done);
    }

    private void addProducts(int count) {
        Formula formula = formula();
        Term source = formula.take(SOURCE);
        Term target = formula.take(TARGET);
        Term carry = formula.take(CARRY);
        for (int at = 0; at < count * LIMB; at += LIMB) {
            // No source limb is a target.
            Pair sum = Pair.product(source.lookUp(LD, at), formula.read(FACTOR)).plus(target.load(LD, at)).plus(carry);
            target.store(SD, at, sum.low());
            carry = sum.high();
        }
        formula.set(List.of(SOURCE, TARGET, CARRY), List.of(source.plus(count * LIMB), target.plus(count * LIMB), carry));
        formula.emitFor(BURSTS);
    }

    /** One that leaves t6 alone too. */
    Formula formula() {
        return new Formula(asm, TEMPORARIES);
    }

    /** The limbs of x end where those of y begin, and those where the product does, which must be zero. It moves {@code y} to its end. */
    void multiply(Register x, Register y, Register product) {
        asm.mv(SOURCE_END, y);
        asm.mv(ROW, product);
        Label row = asm.here();
        asm.emit(LD, FACTOR, y, 0);
        asm.mv(SOURCE, x);
        asm.mv(TARGET, ROW);
        addMultiple();
        asm.emit(SD, CARRY, TARGET, 0);
        asm.emit(ADDI, y, y, LIMB);
        asm.emit(ADDI, ROW, ROW, LIMB);
        asm.branch(BNE, y, product, row);
    }

    /** The limbs of x end where the product begins, which must be zero. Each pair of limbs is multiplied once, and the sum doubled. */
    void square(Register x, Register product, Register cursor) {
        asm.mv(SOURCE_END, product);
        asm.mv(cursor, x);
        asm.emit(ADDI, ROW, product, LIMB);
        Label row = asm.here();
        asm.emit(LD, FACTOR, cursor, 0);
        asm.emit(ADDI, cursor, cursor, LIMB);
        asm.mv(SOURCE, cursor);
        asm.mv(TARGET, ROW);
        addMultiple();
        asm.emit(SD, CARRY, TARGET, 0);
        asm.emit(ADDI, ROW, ROW, 2 * LIMB);
        asm.branch(BNE, cursor, product, row);
        doubleAndAddSquares(x, product);
    }

    /** The bit that doubling pushes out of a pair of limbs joins the carry into the next. */
    private void doubleAndAddSquares(Register x, Register product) {
        asm.mv(SOURCE, x);
        asm.mv(TARGET, product);
        asm.li(CARRY, 0);
        Label loop = asm.here();
        Formula formula = formula();
        Term source = formula.take(SOURCE);
        Term target = formula.take(TARGET);
        Term limb = source.load(LD, 0);
        Pair old = new Pair(target.load(LD, 0), target.load(LD, LIMB));
        // A square plus the carry, at most 2, plus one limb still fits two limbs.
        Pair square = Pair.product(limb, limb).plus(formula.take(CARRY)).plus(old.low().shiftLeft(1));
        Pair upper = new Pair(square.high(), old.high().shiftRight(Long.SIZE - 1)).plus(old.high().shiftLeft(1)
                .or(old.low().shiftRight(Long.SIZE - 1)));
        target.store(SD, 0, square.low());
        target.store(SD, LIMB, upper.low());
        formula.set(List.of(SOURCE, TARGET, CARRY), List.of(source.plus(LIMB), target.plus(2 * LIMB), upper.high()));
        formula.emitFor(BURSTS);
        asm.branch(BNE, SOURCE, product, loop);
    }
}
