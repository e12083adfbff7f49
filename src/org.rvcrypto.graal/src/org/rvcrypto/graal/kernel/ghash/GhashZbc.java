// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.ghash;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.UnaryOp.*;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.MessageReader;
import org.rvcrypto.graal.kernel.Timing;

/**
 * GHASH with the scalar carry-less multiplication.
 * Extensions: Zbkc (or Zbc), Zbb; shorter with fast misaligned loads. Contract: {@code Routine.GHASH}. Clobbers: a2-a7, t0-t6, s1-s6, s8-s10.
 *
 * <p>Eight blocks share a reduction: y = (y + m[0]) H^8 + m[1] H^7 + ... + m[7] H. The first long call leaves H^2 to H^8 in the JDK's spare
 * longs, in the form that {@link FieldMultiplier} gives its keys, and sets the long behind them as a flag.
 */
public final class GhashZbc {
    private static final int BATCH = 8;
    private static final int BATCH_BYTES = BATCH * MessageReader.BLOCK;
    private static final int CACHED_FLAG = BATCH_BYTES;
    /** Shorter calls would not earn back the powers. */
    private static final int FILL_FROM_BYTES = 2 * BATCH_BYTES;

    private static final Register STATE = A0;
    private static final Register SUBKEYS = A1;
    private static final Register DATA = A2;
    private static final Register END = A3;
    private static final Register HIGH = A4;
    private static final Register LOW = A5;
    private static final Register KEY_HIGH = T3;
    private static final Register KEY_LOW = T4;
    private static final Register MODULUS = T5;
    private static final Register POWER_HIGH = T6;
    private static final Register POWER_LOW = S1;
    private static final Register BLOCK_HIGH = S2;
    private static final Register BLOCK_LOW = S3;
    private static final Register LAST_START = S4;

    private final RISCV64MacroAssembler asm;
    private final FieldMultiplier<Register> multiplier;
    private final MessageReader reader;
    private final Terms<Register> terms;

    private GhashZbc(RISCV64MacroAssembler asm) {
        this.asm = asm;
        this.multiplier = new CarrylessMultiplier<>(asm, new Words.Scalar(asm), List.of(HIGH, LOW, A6, A7, T0, T1), MODULUS, POWER_HIGH);
        this.reader = new MessageReader(asm, DATA, END, S8, S9, S10, POWER_LOW);
        this.terms = new Terms<>(new Words.Scalar(asm), List.of(T2, S5, S6));
    }

    public static Kernel kernel(String name, Extension... needs) {
        Set<Extension> all = EnumSet.of(Extension.ZBKC, Extension.ZBB);
        all.addAll(List.of(needs));
        return new Kernel(name, all, Timing.CONSTANT, asm -> new GhashZbc(asm).emit());
    }

    private void emit() {
        Label done = new Label();
        asm.branch(BEQ, END, ZERO, done);
        asm.emit(SLLI, END, END, 4);
        multiplier.start();
        FieldMultiplier.loadKey(asm, SUBKEYS, KEY_HIGH, KEY_LOW, T0, T1);
        fillCacheIfLong();
        asm.emit(ADD, END, END, DATA);
        asm.emit(LD, HIGH, STATE, 0);
        asm.emit(LD, LOW, STATE, 8);
        reader.read(this::hash);
        asm.emit(SD, HIGH, STATE, 0);
        asm.emit(SD, LOW, STATE, 8);
        asm.bind(done);
    }

    /** {@link #END} still holds the length. */
    private void fillCacheIfLong() {
        Label skip = new Label();
        asm.li(T0, FILL_FROM_BYTES);
        asm.branch(BLTU, END, T0, skip);
        asm.emit(LD, T0, SUBKEYS, CACHED_FLAG);
        asm.branch(BNE, T0, ZERO, skip);
        Register slot = S2;
        Register lastSlot = S3;
        asm.mv(slot, SUBKEYS);
        asm.emit(ADDI, lastSlot, SUBKEYS, powerOffset(BATCH));
        asm.mv(HIGH, KEY_HIGH);
        asm.mv(LOW, KEY_LOW);
        multiplier.setKey(KEY_HIGH, KEY_LOW);
        Label loop = asm.here();
        multiplier.multiply();
        asm.emit(ADDI, slot, slot, MessageReader.BLOCK);
        asm.emit(SD, HIGH, slot, 0);
        asm.emit(SD, LOW, slot, 8);
        asm.branch(BNE, slot, lastSlot, loop);
        asm.li(T0, 1);
        asm.emit(SD, T0, SUBKEYS, CACHED_FLAG);
        asm.bind(skip);
    }

    private void hash() {
        Label singles = new Label();
        Label done = new Label();
        asm.emit(ADDI, LAST_START, END, -BATCH_BYTES);
        asm.branch(BLT, LAST_START, DATA, singles);
        asm.emit(LD, T0, SUBKEYS, CACHED_FLAG);
        asm.branch(BEQ, T0, ZERO, singles);
        Label batches = asm.here();
        hashBatch();
        asm.branch(BGE, LAST_START, DATA, batches);
        asm.branch(BEQ, DATA, END, done);

        asm.bind(singles);
        multiplier.setKey(KEY_HIGH, KEY_LOW);
        Label loop = asm.here();
        reader.take(BLOCK_HIGH, BLOCK_LOW, MessageReader.BLOCK);
        swapBlock();
        asm.emit(XOR, HIGH, HIGH, BLOCK_HIGH);
        asm.emit(XOR, LOW, LOW, BLOCK_LOW);
        multiplier.multiply();
        asm.branch(BNE, DATA, END, loop);
        asm.bind(done);
    }

    private void hashBatch() {
        for (int exponent = BATCH; exponent > 1; exponent--) {
            reader.peek(BLOCK_HIGH, BLOCK_LOW, (BATCH - exponent) * MessageReader.BLOCK);
            asm.emit(LD, POWER_HIGH, SUBKEYS, powerOffset(exponent));
            asm.emit(LD, POWER_LOW, SUBKEYS, powerOffset(exponent) + 8);
            multiplyBlock(POWER_HIGH, POWER_LOW, exponent == BATCH);
        }
        reader.take(BLOCK_HIGH, BLOCK_LOW, BATCH_BYTES);
        multiplyBlock(KEY_HIGH, KEY_LOW, false);
        terms.drain();
        multiplier.reduce();
    }

    /** The first block of a batch takes in the state, and its products start the sums. */
    private void multiplyBlock(Register keyHigh, Register keyLow, boolean first) {
        swapBlock();
        if (first) {
            asm.emit(XOR, BLOCK_HIGH, BLOCK_HIGH, HIGH);
            asm.emit(XOR, BLOCK_LOW, BLOCK_LOW, LOW);
        }
        multiplyWords(HIGH, LOW, BLOCK_HIGH, keyHigh, first);
        asm.emit(XOR, BLOCK_HIGH, BLOCK_HIGH, BLOCK_LOW);
        asm.emit(XOR, POWER_HIGH, keyHigh, keyLow);
        multiplyWords(multiplier.word1, multiplier.word0, BLOCK_LOW, keyLow, first);
        multiplyWords(multiplier.crossHigh, multiplier.crossLow, BLOCK_HIGH, POWER_HIGH, first);
    }

    private void multiplyWords(Register sumHigh, Register sumLow, Register word, Register key, boolean first) {
        if (first) {
            asm.emit(CLMUL, sumLow, word, key);
            asm.emit(CLMULH, sumHigh, word, key);
        } else {
            terms.multiplyThen(CLMUL, word, key, term -> terms.absorb(sumLow, term));
            terms.multiplyThen(CLMULH, word, key, term -> terms.absorb(sumHigh, term));
        }
    }

    private void swapBlock() {
        asm.emit(REV8, BLOCK_HIGH, BLOCK_HIGH);
        asm.emit(REV8, BLOCK_LOW, BLOCK_LOW);
    }

    private static int powerOffset(int exponent) {
        return (exponent - 1) * MessageReader.BLOCK;
    }
}
