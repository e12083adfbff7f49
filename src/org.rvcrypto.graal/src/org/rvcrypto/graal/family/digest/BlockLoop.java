// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.digest;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import java.util.function.Supplier;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * The frame and the outer loop of a scalar digest. The arguments wait on the stack, so that the rounds have every register. Below them, from
 * sp up, lies a scratch area of at least one block, which is wiped at the end.
 */
final class BlockLoop {
    /** A block size that stands for the one in a3. */
    static final int GIVEN_SIZE = -1;

    private final RISCV64MacroAssembler asm;
    private final int blockBytes;
    private final int scratchBytes;
    private final int dataSlot;
    private final int endSlot;
    private final int stateSlot;
    private final int sizeSlot;
    private final int markSlot;
    private final int frameBytes;

    BlockLoop(RISCV64MacroAssembler asm, int blockBytes, int scratchBytes) {
        this.asm = asm;
        this.blockBytes = blockBytes;
        this.scratchBytes = scratchBytes;
        dataSlot = scratchBytes;
        endSlot = dataSlot + Long.BYTES;
        stateSlot = endSlot + Long.BYTES;
        sizeSlot = stateSlot + Long.BYTES;
        markSlot = sizeSlot + Long.BYTES;
        frameBytes = markSlot + Long.BYTES + 15 & -16;
    }

    /** {@code before} still finds the state's address in a1. {@code block} calls {@link #take} once. The loop itself writes t0 and t1. */
    void emit(Runnable before, Runnable block, Runnable after) {
        Label done = new Label();
        asm.branch(BEQ, A2, ZERO, done);
        asm.emit(ADDI, SP, SP, -frameBytes);
        if (blockBytes == GIVEN_SIZE) {
            asm.emit(SD, A3, SP, sizeSlot);
            asm.emit(MUL, T0, A2, A3);
        } else {
            asm.emit(SLLI, T0, A2, Integer.numberOfTrailingZeros(blockBytes));
        }
        asm.emit(ADD, T0, T0, A0);
        asm.emit(SD, A0, SP, dataSlot);
        asm.emit(SD, T0, SP, endSlot);
        asm.emit(SD, A1, SP, stateSlot);
        before.run();
        Label loop = asm.here();
        block.run();
        asm.emit(LD, T0, SP, dataSlot);
        asm.emit(LD, T1, SP, endSlot);
        asm.branch(BNE, T0, T1, loop);
        after.run();
        for (int offset = 0; offset < scratchBytes; offset += Long.BYTES) {
            asm.emit(SD, ZERO, SP, offset);
        }
        asm.emit(ADDI, SP, SP, frameBytes);
        asm.bind(done);
    }

    /** The loop for a digest whose state stays in these registers. The block gives its result, which is added to the state in memory. */
    void emitChained(Word word, List<Register> state, Supplier<List<Term>> block) {
        emit(() -> {
            Formula formula = new Formula(asm);
            word.load(formula.take(A1), state);
            formula.emit();
        }, () -> {
            List<Term> result = block.get();
            Formula formula = result.getFirst().formula();
            word.accumulate(formula.read(SP).load(LD, stateSlot), result, state);
            formula.emit();
        }, () -> { });
    }

    void loadBlockSize(Register rd) {
        asm.emit(LD, rd, SP, sizeSlot);
    }

    /** Points {@code block} at the next block, or at a copy in the scratch area if that is not aligned. It also writes t0, t1 and t3. */
    void take(Register block, int alignment) {
        asm.emit(LD, block, SP, dataSlot);
        if (blockBytes == GIVEN_SIZE) {
            loadBlockSize(T0);
            asm.emit(ADD, T0, T0, block);
        } else {
            asm.emit(ADDI, T0, block, blockBytes);
        }
        asm.emit(SD, T0, SP, dataSlot);
        if (alignment == 1 || asm.has(Extension.FAST_MISALIGNED)) {
            return;
        }
        Label ready = new Label();
        asm.emit(ANDI, T1, block, alignment - 1);
        asm.branch(BEQ, T1, ZERO, ready);
        asm.mv(T1, SP);
        Label copy = asm.here();
        for (int i = 0; i < Long.BYTES; i++) {
            asm.emit(LBU, T3, block, i);
            asm.emit(SB, T3, T1, i);
        }
        asm.emit(ADDI, block, block, Long.BYTES);
        asm.emit(ADDI, T1, T1, Long.BYTES);
        asm.branch(BNE, block, T0, copy);
        asm.mv(block, SP);
        asm.bind(ready);
    }

    /** Notes where a walk through a table will end, for {@link #repeatUntilMark}. Both write t0. */
    void mark(Register table, int bytes) {
        asm.emit(ADDI, T0, table, bytes);
        asm.emit(SD, T0, SP, markSlot);
    }

    void repeatUntilMark(Register cursor, Label loop) {
        asm.emit(LD, T0, SP, markSlot);
        asm.branch(BNE, cursor, T0, loop);
    }
}
