// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.ghash;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.UnaryOp.*;

import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;

/**
 * GHASH a block at a time with {@link IntegerMultiplier}, for CPUs with no carry-less multiplication.
 * Extensions: none; shorter with Zbb. Contract: {@code Routine.GHASH}. Clobbers: all usable registers, and 144 bytes of stack.
 */
public final class GhashScalar {
    private static final Register STATE = A0;
    private static final Register SUBKEYS = A1;
    private static final Register DATA = A2;
    private static final Register BLOCKS = A3;
    private static final Register HIGH = A4;
    private static final Register LOW = A5;
    /** All but the first two are free between multiplications. */
    private static final List<Register> WORDS = List.of(HIGH, LOW, A6, A7, T0, T1, T2, T3, T4, T5, STATE, SUBKEYS, BLOCKS, T6, S1);
    private static final Register BLOCK_HIGH = A6;
    private static final Register BLOCK_LOW = A7;

    /** The multiplier needs every other register, so these two wait above its frame. */
    private static final int SAVED_STATE = 0;
    private static final int SAVED_END = 8;
    private static final int FRAME = 16;

    private final RISCV64MacroAssembler asm;
    private final FieldMultiplier<Register> multiplier;

    GhashScalar(RISCV64MacroAssembler asm) {
        this.asm = asm;
        this.multiplier = new IntegerMultiplier<>(asm, new Words.Scalar(asm), WORDS, List.of(S2, S3, S4, S5, S6, S8, S9, S10));
    }

    public static Kernel kernel(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> new GhashScalar(asm).emit(), needs);
    }

    void emit() {
        Label done = new Label();
        asm.branch(BEQ, BLOCKS, ZERO, done);
        asm.emit(SLLI, T0, BLOCKS, 4);
        asm.emit(ADD, T0, T0, DATA);
        asm.emit(ADDI, SP, SP, -FRAME);
        asm.emit(SD, STATE, SP, SAVED_STATE);
        asm.emit(SD, T0, SP, SAVED_END);
        multiplier.start();
        FieldMultiplier.loadKey(asm, SUBKEYS, HIGH, LOW, T0, T1);
        multiplier.setKey(HIGH, LOW);
        asm.emit(LD, HIGH, STATE, 0);
        asm.emit(LD, LOW, STATE, 8);

        Label loop = asm.here();
        addBlock();
        multiplier.multiply();
        asm.emit(LD, T2, SP, IntegerMultiplier.FRAME + SAVED_END);
        asm.branch(BNE, DATA, T2, loop);

        multiplier.finish();
        asm.emit(LD, STATE, SP, SAVED_STATE);
        asm.emit(ADDI, SP, SP, FRAME);
        asm.emit(SD, HIGH, STATE, 0);
        asm.emit(SD, LOW, STATE, 8);
        asm.bind(done);
    }

    /** Without rev8, reading bytes is hardly dearer than swapping them, and serves every alignment. */
    private void addBlock() {
        Label added = new Label();
        if (asm.has(Extension.ZBB)) {
            Label misaligned = new Label();
            asm.emit(ANDI, T0, DATA, 7);
            asm.branch(BNE, T0, ZERO, misaligned);
            asm.emit(LD, BLOCK_HIGH, DATA, 0);
            asm.emit(LD, BLOCK_LOW, DATA, 8);
            asm.emit(REV8, BLOCK_HIGH, BLOCK_HIGH);
            asm.emit(REV8, BLOCK_LOW, BLOCK_LOW);
            asm.emit(XOR, HIGH, HIGH, BLOCK_HIGH);
            asm.emit(XOR, LOW, LOW, BLOCK_LOW);
            asm.jmp(added);
            asm.bind(misaligned);
        }
        addBytes(HIGH, 0);
        addBytes(LOW, 8);
        asm.bind(added);
        asm.emit(ADDI, DATA, DATA, 16);
    }

    private void addBytes(Register word, int offset) {
        List<Register> bytes = WORDS.subList(2, 2 + Long.BYTES);
        for (int i = 0; i < Long.BYTES; i++) {
            asm.emit(LBU, bytes.get(i), DATA, offset + i);
        }
        for (int i = 0; i < Long.BYTES; i++) {
            if (i < Long.BYTES - 1) {
                asm.emit(SLLI, bytes.get(i), bytes.get(i), 56 - 8 * i);
            }
            asm.emit(XOR, word, word, bytes.get(i));
        }
    }
}
