// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.bignum;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.WordOps;

/**
 * The Montgomery product modulo p = 2^256 - 2^224 + 2^192 + 2^96 - 1, in the JDK's five limbs of 52 bits. The sums have 12 spare bits, so
 * nothing carries until the end. As p is -1 modulo 2^52, the low limb is itself the multiple of p that clears it.
 * Extensions: none. Contract: {@code Routine.P256_MULTIPLY}. Clobbers: a0, a1, a3-a7, t0-t6, s1-s6, s8, s9.
 */
public final class P256 {
    private static final int LIMBS = 5;
    private static final int BITS = 52;
    private static final int SPARE = Long.SIZE - BITS;
    /** The limbs of p + 1, of which the last is no power of two. */
    private static final long[] PRIME_PLUS_ONE = {0, 1L << 96 - BITS, 0, 1L << 192 - 3 * BITS, (1L << 256 - 4 * BITS) - (1L << 224 - 4 * BITS)};
    private static final List<Register> SECOND = List.of(A3, A4, A5, A6, A7);
    /** A ring of the columns that are open. */
    private static final List<Register> COLUMNS = List.of(S1, S2, S3, S4, S5, S6);
    private static final Register FACTOR = A1;
    private static final Register TOP_OF_PRIME = S8;
    private static final Register MASK = S9;
    private static final List<Register> LOW = List.of(T0, T1, T2);
    private static final List<Register> HIGH = List.of(T3, T4, T5);

    private final RISCV64MacroAssembler asm;
    private final WordOps words;
    /** How many columns hold a value so far. */
    private int opened;

    private P256(RISCV64MacroAssembler asm) {
        this.asm = asm;
        words = new WordOps(asm, Long.SIZE);
    }

    public static Kernel kernel() {
        return new Kernel("mul", Timing.CONSTANT, asm -> new P256(asm).emit());
    }

    private void emit() {
        // Factors that are shifted by 12 bits between them make the two halves of a product meet at bit 52.
        for (int j = 0; j < LIMBS; j++) {
            words.load(SECOND.get(j), A1, j);
        }
        asm.li(TOP_OF_PRIME, PRIME_PLUS_ONE[LIMBS - 1]);
        asm.li(MASK, (1L << BITS) - 1);
        SECOND.forEach(limb -> asm.emit(SLLI, limb, limb, SPARE / 2));
        for (int i = 0; i < LIMBS; i++) {
            words.load(FACTOR, A0, i);
            asm.emit(SLLI, FACTOR, FACTOR, SPARE / 2);
            addProducts(i, SECOND.subList(0, LOW.size()));
            addProducts(i + LOW.size(), SECOND.subList(LOW.size(), LIMBS));
            clearColumn(i);
        }
        for (int i = LIMBS; i < 2 * LIMBS - 1; i++) {
            carry(column(i), column(i + 1));
        }
        subtractPrime();
    }

    /** FACTOR times each limb, from this column up. */
    private void addProducts(int first, List<Register> limbs) {
        for (int j = 0; j < limbs.size(); j++) {
            asm.emit(MUL, LOW.get(j), FACTOR, limbs.get(j));
            asm.emit(MULHU, first + j + 1 < opened ? HIGH.get(j) : column(first + j + 1), FACTOR, limbs.get(j));
        }
        for (int j = 0; j < limbs.size(); j++) {
            if (opened == 0 && j == 0) {
                asm.emit(SRLI, column(0), LOW.get(j), SPARE);
            } else {
                addShiftedDown(first + j, LOW.get(j), SPARE);
            }
            if (first + j + 1 < opened) {
                asm.emit(ADD, column(first + j + 1), column(first + j + 1), HIGH.get(j));
            }
        }
        opened = Math.max(opened, first + limbs.size() + 1);
    }

    /** Adds m times p + 1 for the column's low bits m, and drops those. */
    private void clearColumn(int i) {
        asm.emit(SLLI, FACTOR, column(i), SPARE);
        addProducts(i + LIMBS - 1, List.of(TOP_OF_PRIME));
        addShiftedDown(i + 1, column(i), BITS);
        for (int j = 0; j < LIMBS - 1; j++) {
            if (PRIME_PLUS_ONE[j] != 0) {
                int shift = Long.numberOfTrailingZeros(PRIME_PLUS_ONE[j]);
                asm.emit(SLLI, T6, FACTOR, shift);
                addShiftedDown(i + j, T6, SPARE);
                addShiftedDown(i + j + 1, FACTOR, Long.SIZE - shift);
            }
        }
    }

    private void addShiftedDown(int index, Register value, int distance) {
        asm.emit(SRLI, T6, value, distance);
        asm.emit(ADD, column(index), column(index), T6);
    }

    private void carry(Register limb, Register next) {
        asm.emit(SRAI, T6, limb, BITS);
        asm.emit(AND, limb, limb, MASK);
        asm.emit(ADD, next, next, T6);
    }

    /** Stores the difference, unless that is negative. */
    private void subtractPrime() {
        List<Register> difference = SECOND;
        for (int j = 0; j < LIMBS; j++) {
            if (PRIME_PLUS_ONE[j] == 0) {
                asm.emit(ADDI, difference.get(j), column(LIMBS + j), j == 0 ? 1 : 0);
            } else if (j == LIMBS - 1) {
                asm.emit(SUB, difference.get(j), column(LIMBS + j), TOP_OF_PRIME);
            } else {
                asm.li(T0, PRIME_PLUS_ONE[j]);
                asm.emit(SUB, difference.get(j), column(LIMBS + j), T0);
            }
        }
        for (int j = 0; j < LIMBS - 1; j++) {
            carry(difference.get(j), difference.get(j + 1));
        }
        Register isNegative = A0;
        asm.emit(SRAI, isNegative, difference.getLast(), Long.SIZE - 1);
        for (int j = 0; j < LIMBS; j++) {
            words.choose(LOW.get(j % 2), isNegative, column(LIMBS + j), difference.get(j));
            words.store(LOW.get(j % 2), A2, j);
        }
    }

    private static Register column(int index) {
        return COLUMNS.get(index % COLUMNS.size());
    }
}
