// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.vector;

import static org.rvcrypto.graal.asm.VectorOp.*;

import java.util.function.IntConsumer;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;

/**
 * Blocks that go through AES side by side, each in a lane of a few vector registers, its slots. A step is emitted for one lane after the
 * other, so that an in-order core finds independent work while it waits for a result.
 *
 * @param first the number of the first of these lanes; lane 0 ends at v31, and the others lie below it
 */
record PermuteLanes(RISCV64MacroAssembler asm, int slots, int first, int count) {
    /** Holds a lane's block between the rounds, and before and after them. */
    static final int BLOCK = 0;
    /** This slot and those after it are free outside the rounds. */
    static final int OTHER = 1;

    /** The same layout, with other lanes in use. */
    PermuteLanes select(int firstLane, int lanes) {
        return new PermuteLanes(asm, slots, firstLane, lanes);
    }

    VectorRegister at(int lane, int slot) {
        return VectorRegister.V0.plus(32 - slots * (first + lane + 1) + slot);
    }

    void each(IntConsumer step) {
        for (int lane = 0; lane < count; lane++) {
            step.accept(lane);
        }
    }

    /** Loads consecutive blocks, and advances the pointer. */
    void load(int slot, Register pointer) {
        each(lane -> {
            asm.vle(Sew.E8, at(lane, slot), pointer);
            asm.emit(ImmediateOp.ADDI, pointer, pointer, 16);
        });
    }

    /** Stores consecutive blocks, and advances the pointer. */
    void store(int slot, Register pointer) {
        each(lane -> {
            asm.vse(Sew.E8, at(lane, slot), pointer);
            asm.emit(ImmediateOp.ADDI, pointer, pointer, 16);
        });
    }

    /** Leaves the low nibbles in the slot, and puts the high ones into another. */
    void split(int slot, int high) {
        each(lane -> asm.emit(VSRL, at(lane, high), at(lane, slot), 4));
        each(lane -> asm.emit(VAND, at(lane, slot), at(lane, slot), 15));
    }

    void lookUp(int result, VectorRegister table, int index) {
        each(lane -> asm.emit(VRGATHER, at(lane, result), table, at(lane, index)));
    }

    void permute(int result, int source, VectorRegister order) {
        each(lane -> asm.emit(VRGATHER, at(lane, result), at(lane, source), order));
    }

    void xor(int result, int left, int right) {
        each(lane -> asm.emit(VXOR, at(lane, result), at(lane, left), at(lane, right)));
    }

    void xor(int result, int left, VectorRegister right) {
        each(lane -> asm.emit(VXOR, at(lane, result), at(lane, left), right));
    }
}
