// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.vector;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.family.aes.vector.PermuteCipher.IN;
import static org.rvcrypto.graal.family.aes.vector.PermuteCipher.OUT;
import static org.rvcrypto.graal.family.aes.vector.SlicedKeys.GROUP_BYTES;

import java.util.function.Consumer;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Bitsliced AES for the bulk of a long call, in batches of eight vector registers. It takes the pointers and the key as {@link PermuteCipher}
 * does, which is left the rest: less than a batch, a call too short to repay the slicing of the keys, or everything above VLEN 512.
 * Writes t0 to t4, t6 and every vector register, and takes up to 120 vector registers' worth of stack.
 */
final class SlicedCipher {
    /** What a mode does around the rounds. It may write t0 and t1. */
    interface Mode {
        /** Where in each 16 bytes of {@link SlicedRounds#INPUT} a byte of the block is. */
        default int inputOrder(int at) {
            return at;
        }

        /** Comes before the first batch. */
        default void start(RISCV64MacroAssembler asm) {
        }

        /** Fills {@link SlicedRounds#INPUT}. */
        default void fill(RISCV64MacroAssembler asm) {
            asm.vloadWhole(8, Sew.E8, SlicedRounds.INPUT, IN);
        }

        /** Changes {@link SlicedRounds#OUTPUT} before it is stored. The other two groups from v8 up are free. */
        void finish(RISCV64MacroAssembler asm);
    }

    private SlicedCipher() {
    }

    static Kernel kernel(Consumer<RISCV64MacroAssembler> body) {
        return new Kernel("v-bitsliced", Timing.GATHERS, body, Extension.V);
    }

    /** Advances both pointers, and lowers the length by as much. */
    static void emit(RISCV64MacroAssembler asm, boolean encrypt, Register length, Mode mode) {
        SlicedKeys keys = new SlicedKeys(asm, PermuteCipher.KEY, encrypt);
        SlicedRounds rounds = new SlicedRounds(asm, keys, encrypt);
        Label done = new Label();
        asm.vlenb(T0);
        asm.emit(SLLI, GROUP_BYTES, T0, 3);
        // Against permutes, a batch saves much less in encryption.
        asm.emit(SLLI, T1, GROUP_BYTES, encrypt ? 1 : 0);
        asm.branch(BLTU, length, T1, done);
        asm.li(T1, SlicedPlanes.WIDEST);
        asm.branch(BLTU, T1, T0, done);
        keys.push();
        rounds.prepare(mode::inputOrder);
        mode.start(asm);

        Label nextBatch = asm.here();
        mode.fill(asm);
        asm.vsetvli(T0, ZERO, SlicedPlanes.PLANE);
        rounds.emit();
        mode.finish(asm);
        asm.vstoreWhole(8, SlicedRounds.OUTPUT, OUT);
        asm.emit(ADD, IN, IN, GROUP_BYTES);
        asm.emit(ADD, OUT, OUT, GROUP_BYTES);
        asm.emit(SUB, length, length, GROUP_BYTES);
        asm.branch(BGEU, length, GROUP_BYTES, nextBatch);
        keys.wipeAndPop();
        asm.bind(done);
    }
}
