// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.chacha;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** The rounds of ChaCha20, for any way of holding its 16 words. The four quarter rounds go in step, so that no instruction waits. */
abstract class QuarterRounds {
    static final int WORDS = 16;
    static final int BLOCK_BYTES = WORDS * Integer.BYTES;
    static final int COUNTER_WORD = 12;
    static final Register STATE = A0;
    static final Register OUT = A1;
    /** The number of the next block. */
    static final Register COUNTER = A2;
    private static final Register ROUNDS_LEFT = A3;
    private static final int DOUBLE_ROUNDS = 10;
    private static final int[] ROTATIONS = {16, 12, 8, 7};
    private static final int SIDE = 4;

    final RISCV64MacroAssembler asm;

    QuarterRounds(RISCV64MacroAssembler asm) {
        this.asm = asm;
    }

    abstract void add(int word, int other);

    abstract void xor(int word, int other);

    abstract void rotateLeft(int word, int distance);

    /** Writes one or more blocks of keystream, and moves {@link #OUT} and {@link #COUNTER} past them. */
    abstract void batch();

    final void rounds() {
        asm.li(ROUNDS_LEFT, DOUBLE_ROUNDS);
        Label loop = asm.here();
        asm.emit(ADDI, ROUNDS_LEFT, ROUNDS_LEFT, -1);
        for (int slant = 0; slant < 2; slant++) {
            for (int step = 0; step < ROTATIONS.length; step++) {
                // Rows a += b, d ^= a on even steps, and c += d, b ^= c on odd ones.
                int sum = step % 2 * 2;
                int mixed = SIDE - 1 - sum;
                for (int i = 0; i < SIDE; i++) {
                    add(word(sum, i, slant), word(sum + 1, i, slant));
                }
                for (int i = 0; i < SIDE; i++) {
                    xor(word(mixed, i, slant), word(sum, i, slant));
                }
                for (int i = 0; i < SIDE; i++) {
                    rotateLeft(word(mixed, i, slant), ROTATIONS[step]);
                }
            }
        }
        asm.branch(BNE, ROUNDS_LEFT, ZERO, loop);
    }

    /**
     * The whole kernel but for loading {@link #COUNTER}. The JDK does not say how much it needs, so a call makes a share of the blocks that the
     * message has had so far, up to a limit. That keeps the waste small for short messages and the calls few for long ones.
     */
    final void batches(int oneIn, int mostBlocks) {
        Register end = A4;
        Register start = A5;
        asm.li(T0, mostBlocks);
        asm.emit(SRLI, end, COUNTER, Integer.numberOfTrailingZeros(oneIn));
        asm.limit(end, T0);
        asm.emit(SLLI, end, end, Integer.numberOfTrailingZeros(BLOCK_BYTES));
        asm.emit(ADD, end, end, OUT);
        asm.mv(start, OUT);
        Label loop = asm.here();
        batch();
        asm.branch(BLTU, OUT, end, loop);
        asm.emit(SUB, A0, OUT, start);
    }

    private static int word(int row, int quarter, int slant) {
        return SIDE * row + (quarter + slant * row) % SIDE;
    }
}
