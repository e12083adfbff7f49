// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.bignum;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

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
    private static final List<Register> LOW = List.of(T0, T1);
    private static final List<Register> HIGH = List.of(T2, T3);
    private static final List<Register> OLD = List.of(T4, T5);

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

    /** Two at a time, so that the second's multiplies hide those of the first. */
    private void addProducts(int count) {
        for (int first = 0; first < count; first += 2) {
            int together = Math.min(2, count);
            for (int i = 0; i < together; i++) {
                asm.emit(LD, LOW.get(i), SOURCE, (first + i) * LIMB);
                asm.emit(LD, OLD.get(i), TARGET, (first + i) * LIMB);
            }
            for (int i = 0; i < together; i++) {
                asm.emit(MULHU, HIGH.get(i), LOW.get(i), FACTOR);
                asm.emit(MUL, LOW.get(i), LOW.get(i), FACTOR);
            }
            for (int i = 0; i < together; i++) {
                addCarrying(LOW.get(i), OLD.get(i), OLD.get(i));
                asm.emit(ADD, HIGH.get(i), HIGH.get(i), OLD.get(i));
            }
            for (int i = 0; i < together; i++) {
                addCarrying(LOW.get(i), CARRY, CARRY);
                asm.emit(SD, LOW.get(i), TARGET, (first + i) * LIMB);
                asm.emit(ADD, CARRY, CARRY, HIGH.get(i));
            }
        }
        asm.emit(ADDI, SOURCE, SOURCE, count * LIMB);
        asm.emit(ADDI, TARGET, TARGET, count * LIMB);
    }

    /** {@code carry} may be the addend's register. */
    void addCarrying(Register sum, Register addend, Register carry) {
        asm.emit(ADD, sum, sum, addend);
        asm.emit(SLTU, carry, sum, addend);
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
        asm.emit(LD, T0, SOURCE, 0);
        asm.emit(LD, T2, TARGET, 0);
        asm.emit(LD, T3, TARGET, LIMB);
        asm.emit(MULHU, T1, T0, T0);
        asm.emit(MUL, T0, T0, T0);
        asm.emit(SRLI, T4, T2, Long.SIZE - 1);
        asm.emit(SRLI, T5, T3, Long.SIZE - 1);
        asm.emit(SLLI, T2, T2, 1);
        asm.emit(SLLI, T3, T3, 1);
        asm.emit(OR, T3, T3, T4);
        // A square plus the carry, at most 2, plus one limb still fits two limbs.
        addCarrying(T0, CARRY, CARRY);
        addCarrying(T0, T2, T2);
        asm.emit(ADD, T1, T1, CARRY);
        asm.emit(ADD, T1, T1, T2);
        addCarrying(T1, T3, T3);
        asm.emit(ADD, CARRY, T3, T5);
        asm.emit(SD, T0, TARGET, 0);
        asm.emit(SD, T1, TARGET, LIMB);
        asm.emit(ADDI, SOURCE, SOURCE, LIMB);
        asm.emit(ADDI, TARGET, TARGET, 2 * LIMB);
        asm.branch(BNE, SOURCE, product, loop);
    }
}
