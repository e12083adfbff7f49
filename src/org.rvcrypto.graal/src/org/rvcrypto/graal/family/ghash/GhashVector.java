// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.ghash;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;
import static org.rvcrypto.graal.asm.VectorUnaryOp.*;

import java.util.List;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.Masking;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.MessageReader;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * GHASH in 64-bit vector lanes, for CPUs with neither Zvkg nor a scalar carry-less multiplication.
 * Extensions: V, Zvkb, and Zvbc or Zbb. Contract: {@code Ghash.BLOCKS}. Clobbers: up to all usable and vector registers, and 672 bytes of stack.
 *
 * <p>A batch is n blocks, and each lane hashes every n-th block with H^n. That shortens a long message to one with the same hash: the lanes
 * plus the last whole batch, then the blocks that remain. A kernel that goes a block at a time hashes that from the stack, and short
 * messages from where they are.
 */
public final class GhashVector {
    private static final int MOST_LANES = 16;
    /** Below this many batches, the squarings and the lanes' own blocks cost more than the lanes save. */
    private static final int LOG_FEWEST_BATCHES = 2;
    private static final VectorType WORDS = VectorType.of(Sew.E64, Lmul.M2).keepingMaskedOff();
    private static final VectorType TWO_BATCHES = VectorType.of(Sew.E8, Lmul.M8);
    private static final VectorType HALF_BYTES = VectorType.of(Sew.E8, Lmul.M2);

    /** The frame: how many bytes to wipe, then the shortened message. */
    private static final int TO_WIPE = 0;
    private static final int MESSAGE = 16;
    private static final int FRAME = MESSAGE + 2 * MOST_LANES * MessageReader.BLOCK;

    private static final Register STATE = A0;
    private static final Register SUBKEYS = A1;
    private static final Register DATA = A2;
    private static final Register BLOCKS = A3;
    private static final Register LANES = A4;
    private static final Register HALF_BATCH = A5;
    private static final Register KEY_HIGH = A6;
    private static final Register KEY_LOW = A7;

    /** All but the first two are free between multiplications. */
    private static final List<VectorRegister> GROUPS = List.of(V2, V4, V6, V8, V10, V12, V14, V16, V18, V20, V22, V24, V26, V28, V30);
    private static final List<Register> INTEGERS = List.of(T0, T1, S1, S2, S3);
    private static final VectorRegister HIGH = V2;
    private static final VectorRegister LOW = V4;
    private static final VectorRegister FIRST = V6;
    private static final VectorRegister SECOND = V8;
    private static final VectorRegister SLID = V10;

    private final RISCV64MacroAssembler asm;
    private final FieldMultiplier multiplier;

    private GhashVector(RISCV64MacroAssembler asm) {
        this.asm = asm;
        multiplier = asm.has(Extension.ZVBC) ? new CarrylessMultiplier(asm, T3, T4) : new IntegerMultiplier(asm, List.of(T3, T4, T5, T6), INTEGERS);
    }

    public static Kernel carryless() {
        return new Kernel("zvbc", Timing.CONSTANT, asm -> {
            GhashVector ghash = new GhashVector(asm);
            ghash.emit(ghash::hashInOneLane);
        }, Extension.V, Extension.ZVKB, Extension.ZVBC);
    }

    public static Kernel integer() {
        return new Kernel("vmul", Timing.CONSTANT, asm -> new GhashVector(asm).emit(() -> new GhashScalar(asm).emit()),
                Extension.V, Extension.ZVKB, Extension.ZBB);
    }

    private void emit(Runnable blockByBlock) {
        Label serial = new Label();
        Label wiped = new Label();
        asm.emit(ADDI, SP, SP, -FRAME);
        asm.emit(SD, ZERO, SP, TO_WIPE);
        asm.vlenb(LANES);
        asm.emit(SRLI, LANES, LANES, 2);
        asm.li(T0, MOST_LANES);
        asm.limit(LANES, T0);
        asm.emit(SLLI, T0, LANES, LOG_FEWEST_BATCHES);
        asm.branch(BLTU, BLOCKS, T0, serial);
        hashInLanes();
        shortenMessage();

        asm.bind(serial);
        blockByBlock.run();
        asm.emit(LD, T1, SP, TO_WIPE);
        asm.branch(BEQ, T1, ZERO, wiped);
        asm.vsetvli(ZERO, T1, TWO_BATCHES);
        asm.vmv(V8, 0);
        asm.emit(ADDI, T0, SP, MESSAGE);
        asm.vse(Sew.E8, V8, T0);
        asm.bind(wiped);
        asm.emit(ADDI, SP, SP, FRAME);
    }

    /** Leaves the lanes, with the last whole batch added, in {@link #HIGH} and {@link #LOW}. */
    private void hashInLanes() {
        asm.emit(SLLI, HALF_BATCH, LANES, 3);
        asm.vsetvli(ZERO, LANES, WORDS);
        asm.vid(FIRST, Masking.UNMASKED);
        asm.emit(VAND, FIRST, FIRST, 1);
        asm.emit(VMSNE, V0, FIRST, 0);
        multiplier.start();
        computePower();
        asm.vsetvli(ZERO, LANES, WORDS.keepingTail());
        asm.vmv(HIGH, 0);
        asm.vmv(LOW, 0);
        loadState();
        addBatch();
        Label loop = asm.here();
        multiply();
        addBatch();
        asm.branch(BGEU, BLOCKS, LANES, loop);
        multiplier.finish();
    }

    private void computePower() {
        Register exponent = T2;
        FieldMultiplier.loadKey(asm, SUBKEYS, KEY_HIGH, KEY_LOW, T0, T1);
        asm.vmv(HIGH, KEY_HIGH);
        asm.vmv(LOW, KEY_LOW);
        asm.li(exponent, 1);
        multiplier.setKey(KEY_HIGH, KEY_LOW);
        Label square = asm.here();
        multiply();
        asm.vmvFromFirst(KEY_HIGH, HIGH);
        asm.vmvFromFirst(KEY_LOW, LOW);
        asm.emit(SLLI, exponent, exponent, 1);
        multiplier.setKey(KEY_HIGH, KEY_LOW);
        asm.branch(BNE, exponent, LANES, square);
    }

    private void addBatch() {
        asm.vsetvli(ZERO, HALF_BATCH, HALF_BYTES);
        for (VectorRegister half : List.of(FIRST, SECOND)) {
            asm.vle(Sew.E8, half, DATA);
            asm.emit(ADD, DATA, DATA, HALF_BATCH);
        }
        asm.emit(SUB, BLOCKS, BLOCKS, LANES);
        asm.vsetvli(ZERO, LANES, WORDS);
        transpose(FIRST, SECOND);
        addBlocks();
    }

    /**
     * Turns the bytes of two half batches into upper and lower words, and back. The even lanes take the blocks of the first half, and the odd
     * ones (v0) those of the second, which spares a gather.
     */
    private void transpose(VectorRegister first, VectorRegister second) {
        asm.emit(VREV8_V, first, first);
        asm.emit(VREV8_V, second, second);
        asm.emit(VSLIDEDOWN, SLID, first, 1);
        asm.emit(VSLIDEUP, first, second, 1, Masking.MASKED);
        asm.emit(VMERGE, second, SLID, second);
    }

    /** Points the arguments at the shortened message, which starts from a state of zero. */
    private void shortenMessage() {
        transpose(HIGH, LOW);
        asm.vsetvli(ZERO, HALF_BATCH, HALF_BYTES);
        asm.emit(ADDI, T0, SP, MESSAGE);
        for (VectorRegister half : List.of(HIGH, LOW)) {
            asm.vse(Sew.E8, half, T0);
            asm.emit(ADD, T0, T0, HALF_BATCH);
        }
        asm.emit(SLLI, T1, BLOCKS, 4);
        asm.vsetvli(ZERO, T1, TWO_BATCHES);
        asm.vle(Sew.E8, V8, DATA);
        asm.vse(Sew.E8, V8, T0);
        asm.emit(SD, ZERO, STATE, 0);
        asm.emit(SD, ZERO, STATE, 8);
        asm.emit(ADDI, DATA, SP, MESSAGE);
        asm.emit(ADD, BLOCKS, BLOCKS, LANES);
        asm.emit(SLLI, T1, BLOCKS, 4);
        asm.emit(SD, T1, SP, TO_WIPE);
    }

    /** The second lane only serves to load a block's lower word. */
    private void hashInOneLane() {
        VectorType twoWords = VectorType.of(Sew.E64, Lmul.M1);
        Label done = new Label();
        asm.branch(BEQ, BLOCKS, ZERO, done);
        multiplier.start();
        FieldMultiplier.loadKey(asm, SUBKEYS, KEY_HIGH, KEY_LOW, T0, T1);
        multiplier.setKey(KEY_HIGH, KEY_LOW);
        asm.vsetivli(ZERO, 2, twoWords);
        loadState();
        Label loop = asm.here();
        asm.vsetivli(ZERO, MessageReader.BLOCK, VectorType.of(Sew.E8, Lmul.M1));
        asm.vle(Sew.E8, FIRST, DATA);
        asm.emit(ADDI, DATA, DATA, MessageReader.BLOCK);
        asm.emit(ADDI, BLOCKS, BLOCKS, -1);
        asm.vsetivli(ZERO, 2, twoWords);
        asm.emit(VREV8_V, FIRST, FIRST);
        asm.emit(VSLIDEDOWN, SECOND, FIRST, 1);
        addBlocks();
        multiply();
        asm.branch(BNE, BLOCKS, ZERO, loop);
        asm.emit(VSLIDEUP, HIGH, LOW, 1);
        asm.vse(Sew.E64, HIGH, STATE);
        multiplier.finish();
        asm.bind(done);
    }

    private void multiply() {
        Formula formula = new Formula(asm, Stream.concat(GROUPS.stream(), INTEGERS.stream()).toList());
        Pair product = multiplier.multiply(new Pair(formula.take(LOW), formula.take(HIGH)));
        formula.set(LOW, product.low());
        formula.set(HIGH, product.high());
        formula.emit();
    }

    private void loadState() {
        asm.emit(LD, T0, STATE, 0);
        asm.emit(LD, T1, STATE, 8);
        asm.vmvToFirst(HIGH, T0);
        asm.vmvToFirst(LOW, T1);
    }

    private void addBlocks() {
        asm.emit(VXOR, HIGH, HIGH, FIRST);
        asm.emit(VXOR, LOW, LOW, SECOND);
    }
}
