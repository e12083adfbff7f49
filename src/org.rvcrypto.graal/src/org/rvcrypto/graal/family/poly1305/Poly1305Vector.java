// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.poly1305;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;
import static org.rvcrypto.graal.family.poly1305.Poly1305Scalar.*;

import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Poly1305 in base 2^26, a block in each of the n 32-bit lanes of a vector register.
 * Extensions: V. Contract: {@code Poly1305.BLOCKS}. Clobbers: a0-a1, a3-a7, t0-t6, s1-s6, s8-s10, v1-v31.
 *
 * <p>Each lane takes every n-th block m as h = h R + m, with R = r^n. The scalar steps compute R, absorb the lanes as if they were n blocks,
 * and do short messages and the rest of long ones. Column k of h R is the sum of h[i] R[k - i], where R[-j] stands for 5 R[5 - j]. A block
 * is never cut into limbs: its 32-bit word k weighs 2^(26 k + 6 k), so it joins column k times 2^(6 k).
 *
 * <p>Bounds, in units of 2^26: limbs 0 to 3 of h and R are below 1, R[4] below 1.25 and h[4] below 1.26. The largest column is then below
 * 1 + 5 (1.25 + 1 + 1 + 1.26) = 23.55 units of 2^52, and a word and a carry add less than one more. So each carry fits in 31 bits.
 */
public final class Poly1305Vector {
    /** Below this many batches, the scalar work on R and on the lanes costs more than the lanes save. */
    private static final int LOG_FEWEST_BATCHES = 3;
    private static final int WORDS = 4;
    private static final VectorType LANES = VectorType.of(Sew.E32, Lmul.M1);

    private static final List<Register> POWER = List.of(S1, S2, S3, S4, S5);
    /** Five times limbs 1 to 4. */
    private static final List<Register> POWER_WRAPPED = List.of(S6, S8, S9, S10);
    /** Of words 1 to 3. */
    private static final List<Register> WORD_WEIGHTS = List.of(T1, T2, T3);
    private static final Register WORD_BITS = T0;
    private static final Register LIMB_MASK = T4;
    private static final Register FIVE = T5;
    private static final Register PAD = T6;
    private static final Register BATCH = A6;
    private static final Register LAST_START = A7;
    private static final Register LANES_LEFT = S1;

    private static final VectorRegister CARRY = V6;
    private static final VectorRegister BLOCKS = V20;
    private static final VectorRegister EVEN_WORDS = V24;
    private static final VectorRegister ODD_WORDS = V26;

    private final RISCV64MacroAssembler asm;
    private final Poly1305Scalar scalar;

    private Poly1305Vector(RISCV64MacroAssembler asm) {
        this.asm = asm;
        this.scalar = new Poly1305Scalar(asm);
    }

    public static Kernel kernel() {
        return new Kernel("v", Timing.CONSTANT, asm -> new Poly1305Vector(asm).emit(), Extension.V);
    }

    private static VectorRegister limb(int index) {
        return V1.plus(index);
    }

    private static VectorRegister column(int index) {
        return V8.plus(2 * index);
    }

    private static VectorRegister word(int index) {
        return V28.plus(index);
    }

    private void emit() {
        Label rest = new Label();
        Label narrow = new Label();
        scalar.start();
        asm.vlenb(T0);
        asm.emit(SUB, T1, END, DATA);
        asm.emit(SLLI, T0, T0, 2 + LOG_FEWEST_BATCHES);
        asm.branch(BLTU, T1, T0, narrow);

        computePower();
        loadConstants();
        firstBatch();
        Label loop = asm.here();
        startColumns();
        multiply();
        carry();
        asm.branch(BGEU, LAST_START, DATA, loop);
        absorbLanes();
        asm.jmp(rest);

        asm.bind(narrow);
        scalar.loadAccumulator();
        asm.bind(rest);
        scalar.finish();
    }

    /** The scalar multiplication needs a clamped factor, so it cannot square. */
    private void computePower() {
        asm.vsetvli(LANES_LEFT, ZERO, LANES);
        scalar.setToKey();
        asm.emit(ADDI, LANES_LEFT, LANES_LEFT, -1);
        Label loop = asm.here();
        scalar.multiply();
        nextLane(loop);
        scalar.split(POWER);
        for (int i = 1; i < LIMBS; i++) {
            asm.emit(SLLI, POWER_WRAPPED.get(i - 1), POWER.get(i), 2);
            asm.emit(ADD, POWER_WRAPPED.get(i - 1), POWER_WRAPPED.get(i - 1), POWER.get(i));
        }
    }

    private void loadConstants() {
        for (int k = 1; k < WORDS; k++) {
            asm.li(WORD_WEIGHTS.get(k - 1), 1 << (Integer.SIZE - LIMB_BITS) * k);
        }
        asm.li(WORD_BITS, Integer.SIZE);
        asm.li(LIMB_MASK, (1 << LIMB_BITS) - 1);
        asm.li(FIVE, 5);
        asm.li(PAD, 1 << 128 - 4 * LIMB_BITS);
        asm.vlenb(BATCH);
        asm.emit(SLLI, BATCH, BATCH, 2);
    }

    /** h = m, plus the accumulator in lane 0. */
    private void firstBatch() {
        asm.vsetvli(LAST_START, ZERO, LANES.keepingTail());
        for (int i = 0; i < LIMBS; i++) {
            asm.emit(LD, LAST_START, ACCUMULATOR, i * Long.BYTES);
            asm.vmv(limb(i), 0);
            asm.vmvToFirst(limb(i), LAST_START);
        }
        asm.vsetvli(LAST_START, ZERO, LANES);
        asm.emit(SUB, LAST_START, END, BATCH);
        startColumns();
        for (int k = 0; k < WORDS; k++) {
            asm.emit(VWADDU_W, column(k), column(k), limb(k));
        }
        asm.emit(VWADDU, column(WORDS), limb(WORDS), ZERO);
        carry();
    }

    /** Puts the next batch into columns 0 to 3. It is loaded as bytes, and two rounds of narrowing sort its words. */
    private void startColumns() {
        asm.vloadWhole(WORDS, Sew.E8, BLOCKS, DATA);
        asm.emit(ADD, DATA, DATA, BATCH);
        for (int half = 0; half < 2; half++) {
            unzip(EVEN_WORDS.plus(half), ODD_WORDS.plus(half), BLOCKS.plus(2 * half));
        }
        unzip(word(0), word(2), EVEN_WORDS);
        unzip(word(1), word(3), ODD_WORDS);
        asm.emit(VWADDU, column(0), word(0), ZERO);
        for (int k = 1; k < WORDS; k++) {
            asm.emit(VWMULU, column(k), word(k), WORD_WEIGHTS.get(k - 1));
        }
    }

    private void unzip(VectorRegister even, VectorRegister odd, VectorRegister pairs) {
        asm.emit(VNSRL, even, pairs, 0);
        asm.emit(VNSRL, odd, pairs, WORD_BITS);
    }

    /** The columns come in the order in which {@link #carry} needs them. */
    private void multiply() {
        for (int i = 0; i < LIMBS; i++) {
            for (int k : new int[] {3, 4, 0, 1, 2}) {
                Register factor = k >= i ? POWER.get(k - i) : POWER_WRAPPED.get(LIMBS + k - i - 1);
                asm.emit(k == WORDS && i == 0 ? VWMULU : VWMACCU, column(k), limb(i), factor);
            }
        }
    }

    /**
     * Carries from column 3 once round to limb 4, and adds the block's 2^128 there. Limb 3 passes on at most 26, so limb 4 ends below
     * 2^26 + 2^24 + 26.
     */
    private void carry() {
        for (int k : new int[] {3, 4, 0, 1, 2}) {
            asm.emit(VNSRL, CARRY, column(k), LIMB_BITS);
            asm.emit(VNSRL, limb(k), column(k), 0);
            switch (k) {
                case 4 -> asm.emit(VWMACCU, column(0), CARRY, FIVE);
                case 2 -> asm.emit(VADD, limb(3), limb(3), CARRY);
                default -> asm.emit(VWADDU_W, column(k + 1), column(k + 1), CARRY);
            }
            asm.emit(VAND, limb(k), limb(k), LIMB_MASK);
        }
        asm.emit(VSRL, CARRY, limb(3), LIMB_BITS);
        asm.emit(VADD, limb(4), limb(4), PAD);
        asm.emit(VAND, limb(3), limb(3), LIMB_MASK);
        asm.emit(VADD, limb(4), limb(4), CARRY);
    }

    /** A lane is below 6 2^128, so the scalar h2 reaches at most 4 + 5 + 1. */
    private void absorbLanes() {
        asm.emit(SRLI, LANES_LEFT, BATCH, 4);
        scalar.setToZero();
        Label loop = asm.here();
        for (int i = 0; i < LIMBS; i++) {
            asm.vmvFromFirst(LIMB_TEMPS.get(i), limb(i));
        }
        for (int i = 0; i < LIMBS; i++) {
            asm.emit(VSLIDEDOWN, limb(i), limb(i), 1);
        }
        scalar.addLimbs();
        scalar.multiply();
        nextLane(loop);
    }

    private void nextLane(Label loop) {
        asm.emit(ADDI, LANES_LEFT, LANES_LEFT, -1);
        asm.branch(BNE, LANES_LEFT, ZERO, loop);
    }
}
