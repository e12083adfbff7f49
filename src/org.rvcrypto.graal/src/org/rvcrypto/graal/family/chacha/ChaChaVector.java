// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.chacha;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;

import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.Masking;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorAccess;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * ChaCha20 with a word in each register and a block in each lane. Blocks 0 and 1, which are Poly1305's key and all of a short message, are
 * made alone in integer registers. Without Zvkb a rotation is a shift and a multiply-add.
 * Extensions: V, Zbb; better with Zvkb. Contract: {@code ChaCha.KEYSTREAM}. Clobbers: all usable registers, v0-v20.
 */
public final class ChaChaVector extends QuarterRounds {
    private static final int MOST_BLOCKS = 16;
    private static final int FIRST_IN_LANES = 2;
    private static final int SEGMENT = 8;
    private static final Register LANES = A6;
    private static final Register STRIDE = A7;
    private static final VectorRegister COUNTERS = V20;
    private static final List<Integer> DISTANCES = List.of(16, 12, 8, 7);
    /** Two to the power of each distance. */
    private static final List<Register> FACTORS = List.of(T3, T4, T5, T6);

    private ChaChaVector(RISCV64MacroAssembler asm) {
        super(asm);
    }

    public static Kernel kernel(String name, Extension... needs) {
        return new Kernel(name, Timing.CONSTANT, asm -> new ChaChaVector(asm).emit(), needs);
    }

    private void emit() {
        Label inLanes = new Label();
        Label done = new Label();
        asm.emit(LWU, COUNTER, STATE, COUNTER_WORD * Integer.BYTES);
        asm.li(T0, FIRST_IN_LANES);
        asm.branch(BGEU, COUNTER, T0, inLanes);
        new ChaChaScalar(asm).batch();
        asm.li(A0, BLOCK_BYTES);
        asm.jmp(done);
        asm.bind(inLanes);
        asm.vsetivli(LANES, MOST_BLOCKS, VectorType.of(Sew.E32, Lmul.M1));
        asm.li(STRIDE, BLOCK_BYTES);
        if (!asm.has(Extension.ZVKB)) {
            DISTANCES.forEach(distance -> asm.li(factor(distance), 1 << distance));
        }
        batches(1, MOST_BLOCKS);
        asm.bind(done);
    }

    @Override
    void batch() {
        asm.vid(COUNTERS, Masking.UNMASKED);
        asm.emit(VADD, COUNTERS, COUNTERS, COUNTER);
        for (int i = 0; i < WORDS; i++) {
            if (i == COUNTER_WORD) {
                asm.vmv(V0.plus(i), COUNTERS);
            } else {
                asm.vmv(V0.plus(i), initial(i));
            }
        }
        rounds();
        for (int i = 0; i < WORDS; i++) {
            if (i == COUNTER_WORD) {
                asm.emit(VADD, V0.plus(i), V0.plus(i), COUNTERS);
            } else {
                asm.emit(VADD, V0.plus(i), V0.plus(i), initial(i));
            }
        }
        VectorAccess halfBlocks = VectorAccess.strided(Sew.E32, STRIDE).segments(SEGMENT);
        asm.vstore(halfBlocks, V0, OUT);
        asm.emit(ADDI, T0, OUT, SEGMENT * Integer.BYTES);
        asm.vstore(halfBlocks, V0.plus(SEGMENT), T0);
        asm.emit(ADD, COUNTER, COUNTER, LANES);
        asm.emit(SLLI, T0, LANES, Integer.numberOfTrailingZeros(BLOCK_BYTES));
        asm.emit(ADD, OUT, OUT, T0);
    }

    private Register initial(int word) {
        Register value = word % 2 == 0 ? T0 : T1;
        asm.emit(LW, value, STATE, word * Integer.BYTES);
        return value;
    }

    @Override
    void add(int word, int other) {
        asm.emit(VADD, V0.plus(word), V0.plus(word), V0.plus(other));
    }

    @Override
    void xor(int word, int other) {
        asm.emit(VXOR, V0.plus(word), V0.plus(word), V0.plus(other));
    }

    @Override
    void rotateLeft(int word, int distance) {
        VectorRegister value = V0.plus(word);
        if (asm.has(Extension.ZVKB)) {
            asm.emit(VROR, value, value, Integer.SIZE - distance);
        } else {
            VectorRegister wrapped = V16.plus(word % 4);
            asm.emit(VSRL, wrapped, value, Integer.SIZE - distance);
            asm.emit(VMADD, value, wrapped, factor(distance));
        }
    }

    private static Register factor(int distance) {
        return FACTORS.get(DISTANCES.indexOf(distance));
    }
}
