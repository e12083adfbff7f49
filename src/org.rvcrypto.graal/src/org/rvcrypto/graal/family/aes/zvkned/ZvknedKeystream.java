// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.zvkned;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;
import static org.rvcrypto.graal.asm.VectorUnaryOp.*;

import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.Masking;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;

/** A register group of consecutive counter blocks, of which only the low 32 bits count, and their encryption. Writes t0, t1 and s1. */
final class ZvknedKeystream {
    static final VectorType WORDS = VectorType.of(Sew.E32, Lmul.M4).keepingMaskedOff();
    static final VectorRegister DATA = V20;
    static final VectorRegister STREAM = V28;

    /** As native words, so that they can be added to. v0 selects the last word of each block. */
    static final VectorRegister COUNTERS = V24;
    static final Register BLOCKS_IN_GROUP = S1;

    private final RISCV64MacroAssembler asm;
    private final ZvknedRounds aes;

    ZvknedKeystream(RISCV64MacroAssembler asm, ZvknedRounds aes) {
        this.asm = asm;
        this.aes = aes;
    }

    /** Starts at the counter in memory, and gives its low 32 bits. */
    void start(Register counter, Register low) {
        asm.vsetivli(ZERO, 4, ZvknedRounds.ONE_BLOCK);
        asm.vle(Sew.E32, STREAM, counter);
        asm.emit(VREV8_V, STREAM, STREAM);
        asm.emit(VSLIDEDOWN, COUNTERS, STREAM, 3);
        asm.vmvFromFirst(low, COUNTERS);
        asm.zeroExtend(low, low, 32);
        selectCountingWords();
        asm.emit(SRLI, BLOCKS_IN_GROUP, T0, 2);
        // Adding a round key to zeros is the cheapest way to repeat one block through a group.
        asm.vmv(COUNTERS, 0);
        asm.emit(VAESZ_VS, COUNTERS, STREAM);
        asm.vid(STREAM, Masking.UNMASKED);
        asm.emit(VSRL, STREAM, STREAM, 2);
        asm.emit(VADD, COUNTERS, COUNTERS, STREAM, Masking.MASKED);
    }

    /** Sets v0, and leaves the words of a group selected, with their number in t0. */
    void selectCountingWords() {
        asm.vsetvli(T0, ZERO, ZvknedRounds.BYTES);
        asm.li(T0, 0x88);
        asm.vmv(V0, T0);
        asm.vsetvli(T0, ZERO, WORDS);
    }

    /** Adds the blocks in a number of bytes, the last perhaps partial, to the low 32 bits, and stores those into the counter in memory. */
    void advance(Register counter, Register low, Register bytes) {
        asm.emit(ADDI, T0, bytes, 15);
        asm.emit(SRLI, T0, T0, 4);
        asm.emit(ADD, low, low, T0);
        asm.vsetivli(ZERO, 1, ZvknedRounds.ONE_BLOCK);
        asm.vmvToFirst(STREAM, low);
        asm.emit(VREV8_V, STREAM, STREAM);
        asm.emit(ADDI, T0, counter, 12);
        asm.vse(Sew.E32, STREAM, T0);
    }

    /** Puts the next batch of keystream into {@link #STREAM}. */
    void next(int rounds) {
        asm.emit(VREV8_V, STREAM, COUNTERS);
        asm.emit(VADD, COUNTERS, COUNTERS, BLOCKS_IN_GROUP, Masking.MASKED);
        aes.encrypt(STREAM, rounds);
    }

    /** Encrypts one batch, and leaves its keystream in {@link #STREAM}. */
    void apply(VectorBatches batches, int rounds) {
        batches.load(DATA);
        next(rounds);
        asm.emit(VXOR, DATA, DATA, STREAM);
        batches.store(DATA);
    }
}
