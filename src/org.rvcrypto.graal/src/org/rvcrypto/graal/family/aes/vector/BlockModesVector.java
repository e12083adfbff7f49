// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.vector;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.family.aes.vector.PermuteCipher.IN;
import static org.rvcrypto.graal.family.aes.vector.PermuteCipher.OUT;
import static org.rvcrypto.graal.family.aes.vector.PermuteLanes.BLOCK;
import static org.rvcrypto.graal.family.aes.vector.PermuteLanes.OTHER;

import java.util.function.Consumer;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorOp;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * AES on one block, in ECB and in CBC, with V alone: bitsliced where there are many independent blocks, and by permutes otherwise.
 * Extensions: V. Contracts: those of the same names in {@code BlockModes}. Clobbers: a0, a1, the length, t0-t6, v0-v31, and up to 7.5 KiB of stack.
 */
public final class BlockModesVector {
    private static final Register ECB_LENGTH = A3;
    private static final Register CHAIN = A3;
    private static final Register CBC_LENGTH = A4;

    private BlockModesVector() {
    }

    public static Kernel encryptBlock() {
        return serial(true, aes -> aes.oneBlock(BlockModesVector::ecb));
    }

    public static Kernel decryptBlock() {
        return serial(false, aes -> aes.oneBlock(BlockModesVector::ecb));
    }

    public static Kernel ecbEncrypt() {
        return parallel(true, ECB_LENGTH, _ -> { }, BlockModesVector::ecb);
    }

    public static Kernel ecbDecrypt() {
        return parallel(false, ECB_LENGTH, _ -> { }, BlockModesVector::ecb);
    }

    public static Kernel cbcEncrypt() {
        return serial(true, aes -> aes.inSeries(CBC_LENGTH, BlockModesVector::loadChain, BlockModesVector::chainForward));
    }

    public static Kernel cbcDecrypt() {
        return parallel(false, CBC_LENGTH, BlockModesVector::chainBatchBackward, BlockModesVector::chainBackward);
    }

    private static Kernel serial(boolean encrypt, Consumer<PermuteCipher> code) {
        return new Kernel("v-permute", Timing.GATHERS, asm -> PermuteCipher.emit(asm, encrypt, code), Extension.V);
    }

    private static Kernel parallel(boolean encrypt, Register length, SlicedCipher.Mode bulk, PermuteCipher.Mode rest) {
        return SlicedCipher.kernel(asm -> {
            SlicedCipher.emit(asm, encrypt, length, bulk);
            PermuteCipher.emitParallel(asm, encrypt, length, _ -> rest);
        });
    }

    private static void ecb(PermuteLanes lanes, Runnable cipher) {
        lanes.load(BLOCK, IN);
        cipher.run();
        lanes.store(BLOCK, OUT);
    }

    private static void loadChain(PermuteLanes lane) {
        lane.asm().vle(Sew.E8, lane.at(0, BLOCK), CHAIN);
    }

    private static void chainForward(PermuteLanes lane, Runnable cipher) {
        lane.load(OTHER, IN);
        lane.xor(BLOCK, BLOCK, OTHER);
        cipher.run();
        lane.store(BLOCK, OUT);
        lane.asm().vse(Sew.E8, lane.at(0, BLOCK), CHAIN);
    }

    /** No register can keep the ciphertext through the rounds, so it is read again, before an in-place call overwrites it. */
    private static void chainBackward(PermuteLanes lanes, Runnable cipher) {
        RISCV64MacroAssembler asm = lanes.asm();
        VectorRegister chain = lanes.at(0, OTHER + 1);
        asm.mv(T1, IN);
        lanes.load(BLOCK, T1);
        cipher.run();
        asm.vle(Sew.E8, chain, CHAIN);
        lanes.load(OTHER, IN);
        lanes.each(lane -> asm.emit(VectorOp.VXOR, lanes.at(lane, BLOCK), lanes.at(lane, BLOCK), lane == 0 ? chain : lanes.at(lane - 1, OTHER)));
        asm.vse(Sew.E8, lanes.at(lanes.count() - 1, OTHER), CHAIN);
        lanes.store(BLOCK, OUT);
    }

    private static void chainBatchBackward(RISCV64MacroAssembler asm) {
        VectorRegister ciphertext = SlicedRounds.INPUT;
        VectorRegister previous = VectorRegister.V16;
        VectorRegister last = SlicedRounds.SPARE;
        asm.vloadWhole(8, Sew.E8, ciphertext, IN);
        asm.emit(RegisterOp.ADD, T0, IN, SlicedKeys.GROUP_BYTES);
        asm.emit(ImmediateOp.ADDI, T0, T0, -16);
        asm.vsetivli(ZERO, 16, SlicedPlanes.PLANE);
        asm.vle(Sew.E8, last, T0);
        asm.vle(Sew.E8, previous, CHAIN);
        asm.vse(Sew.E8, last, CHAIN);
        asm.vsetvli(T0, ZERO, SlicedPlanes.GROUP);
        asm.emit(VectorOp.VSLIDEUP, previous, ciphertext, 16);
        asm.emit(VectorOp.VXOR, SlicedRounds.OUTPUT, SlicedRounds.OUTPUT, previous);
    }
}
