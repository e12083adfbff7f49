// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.family.aes.runtime.GcmShape;
import org.rvcrypto.graal.family.aes.zvkned.GcmZvkned;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;

/**
 * A whole message of AES-GCM, from the chosen kernels of counter mode and GHASH, which it calls. The tier {@code fused} has the kernel for
 * one pass built in. Contract: {@code GcmMessages.WHOLE}. Clobbers: all that a kernel may, and 192 bytes of stack.
 */
final class GcmMessageKernel {
    private static final int BLOCK = 16;
    /** A shorter message would not earn back a third call. */
    private static final int FUSED_FROM = 512;

    /** The frame. IN, OUT and REST are of the text that is not yet done. */
    private static final int IN = 0;
    private static final int OUT = 8;
    private static final int KEY = 16;
    private static final int SUBKEYS = 24;
    private static final int REST = 32;
    private static final int ADDITIONAL = 40;
    private static final int LENGTH = 48;
    private static final int SHAPE = 52;
    private static final int CTR_KERNEL = 56;
    private static final int GHASH_KERNEL = 64;
    private static final int RETURN_ADDRESS = 72;
    private static final int USED = 80;
    private static final int RESULT = 84;
    private static final int CIPHERTEXT = 88;
    /** From here on it is wiped. */
    private static final int FIRST_COUNTER = 96;
    private static final int COUNTER = 112;
    private static final int HASH = 128;
    private static final int KEYSTREAM = 144;
    private static final int SCRATCH = 160;
    private static final int FRAME = 192;

    private final RISCV64MacroAssembler asm;
    private final Kernel onePass;

    private GcmMessageKernel(RISCV64MacroAssembler asm, Kernel onePass) {
        this.asm = asm;
        this.onePass = onePass;
    }

    static Kernel fused(Contract gcm, Contract ctr, Contract ghash) {
        Kernel onePass = GcmZvkned.kernel(ctr, ghash);
        return new Kernel("fused", onePass.needs(), Timing.CONSTANT, asm -> new GcmMessageKernel(asm, onePass).emit())
                .madeOf(new Kernel.Part(ctr, null), new Kernel.Part(ghash, null), new Kernel.Part(gcm, onePass.name()));
    }

    static Kernel twoPass(Contract ctr, Contract ghash) {
        return new Kernel("two-pass", Timing.CONSTANT, asm -> new GcmMessageKernel(asm, null).emit())
                .madeOf(new Kernel.Part(ctr, null), new Kernel.Part(ghash, null));
    }

    private void emit() {
        Label refused = new Label();
        Label decrypting = new Label();
        Label leave = new Label();
        Label end = new Label();
        asm.emit(SUB, T0, A1, A0);
        asm.add(T0, T0, -1);
        asm.add(T1, A6, BLOCK);
        asm.branch(BLTU, T0, T1, refused);
        asm.emit(LW, T0, A4, 12);
        asm.li(T1, Integer.reverseBytes(1));
        asm.branch(BNE, T0, T1, refused);
        enter();
        hashAdditionalData();
        if (onePass != null) {
            cryptWholeBlocks();
        }
        ifEncrypting(this::cryptRest);
        hashText();
        ifEncrypting(() -> {
            asm.add(A0, SP, SCRATCH);
            behindRest(A1, OUT);
            maskTag();
            asm.jmp(leave);
        });
        checkTag(decrypting, leave);
        asm.bind(refused);
        asm.li(A0, 0);
        asm.jmp(end);
        asm.bind(decrypting);
        cryptRest();

        asm.bind(leave);
        for (int at = FIRST_COUNTER; at < FRAME; at += Long.BYTES) {
            asm.emit(SD, ZERO, SP, at);
        }
        asm.emit(LW, A0, SP, RESULT);
        asm.emit(LD, RA, SP, RETURN_ADDRESS);
        asm.add(SP, SP, FRAME);
        asm.bind(end);
    }

    /** t1 holds the low word of the first counter. */
    private void enter() {
        asm.add(SP, SP, -FRAME);
        asm.emit(SW, T1, SP, FIRST_COUNTER + 12);
        asm.emit(SLLI, T1, T1, 1);
        asm.emit(SW, T1, SP, COUNTER + 12);
        for (int at = 0; at < 12; at += Integer.BYTES) {
            asm.emit(LW, T0, A4, at);
            asm.emit(SW, T0, SP, FIRST_COUNTER + at);
            asm.emit(SW, T0, SP, COUNTER + at);
        }
        List<Register> values = List.of(A0, A1, A2, A3, A6, A5, Kernel.CALLEES.getFirst(), Kernel.CALLEES.get(1), RA, ZERO, ZERO);
        List<Integer> slots = List.of(IN, OUT, KEY, SUBKEYS, REST, ADDITIONAL, CTR_KERNEL, GHASH_KERNEL, RETURN_ADDRESS, HASH, HASH + Long.BYTES);
        IntStream.range(0, slots.size()).forEach(i -> asm.emit(SD, values.get(i), SP, slots.get(i)));
        asm.emit(SW, A6, SP, LENGTH);
        asm.emit(SW, A7, SP, SHAPE);
        asm.li(T0, 1);
        asm.emit(SW, T0, SP, RESULT);
    }

    private void hashAdditionalData() {
        Label done = new Label();
        Runnable length = () -> {
            asm.emit(LW, A3, SP, SHAPE);
            asm.emit(SRLI, A3, A3, GcmShape.ADDITIONAL_SHIFT);
        };
        length.run();
        asm.branch(BEQ, A3, ZERO, done);
        hashWholeBlocks(ADDITIONAL);
        length.run();
        padLastBlock(ADDITIONAL, done);
        asm.add(A2, SP, SCRATCH);
        asm.li(A3, 1);
        hash();
        asm.bind(done);
    }

    /** Input that the output overlaps must stay whole until the tag is checked. */
    private void cryptWholeBlocks() {
        Label skip = new Label();
        Label ready = new Label();
        asm.emit(LD, A1, SP, REST);
        asm.li(T0, FUSED_FROM);
        asm.branch(BLTU, A1, T0, skip);
        asm.emit(LD, A0, SP, IN);
        asm.emit(LD, A3, SP, OUT);
        asm.mv(A2, A3);
        ifEncrypting(() -> asm.jmp(ready));
        asm.emit(SUB, T0, A0, A3);
        asm.branch(BLTU, T0, A1, skip);
        asm.mv(A2, A0);
        asm.bind(ready);
        asm.emit(ANDI, T0, A1, BLOCK - 1);
        asm.emit(SD, T0, SP, REST);
        asm.emit(SUB, A1, A1, T0);
        asm.emit(ADD, T0, A0, A1);
        asm.emit(SD, T0, SP, IN);
        asm.emit(ADD, T0, A3, A1);
        asm.emit(SD, T0, SP, OUT);
        asm.emit(LD, A4, SP, KEY);
        asm.add(A5, SP, HASH);
        asm.emit(LD, A6, SP, SUBKEYS);
        asm.add(A7, SP, COUNTER);
        onePass.emit(asm);
        asm.bind(skip);
    }

    private void cryptRest() {
        Label done = new Label();
        asm.emit(LD, A4, SP, REST);
        asm.branch(BEQ, A4, ZERO, done);
        asm.emit(LD, A0, SP, IN);
        asm.emit(LD, A1, SP, OUT);
        crypt(COUNTER);
        asm.bind(done);
    }

    /** With the block of the lengths. It leaves the hash as bytes in the scratch area. */
    private void hashText() {
        Label lengthsAlone = new Label();
        Label lengths = new Label();
        asm.emit(LD, A2, SP, IN);
        ifEncrypting(() -> asm.emit(LD, A2, SP, OUT));
        asm.emit(SD, A2, SP, CIPHERTEXT);
        asm.emit(LD, A3, SP, REST);
        hashWholeBlocks(CIPHERTEXT);
        asm.emit(LD, A3, SP, REST);
        padLastBlock(CIPHERTEXT, lengthsAlone);
        asm.add(A2, SP, SCRATCH);
        asm.li(A3, 2);
        asm.jmp(lengths);
        asm.bind(lengthsAlone);
        asm.add(A2, SP, SCRATCH + BLOCK);
        asm.li(A3, 1);
        asm.bind(lengths);
        asm.emit(LW, T0, SP, SHAPE);
        asm.emit(SRLI, T0, T0, GcmShape.ADDITIONAL_SHIFT);
        storeAsBits(SCRATCH + BLOCK);
        asm.emit(LW, T0, SP, LENGTH);
        storeAsBits(SCRATCH + BLOCK + Long.BYTES);
        hash();
        for (int half = 0; half < BLOCK; half += Long.BYTES) {
            asm.emit(LD, T0, SP, HASH + half);
            storeBigEndian(SCRATCH + half, Long.BYTES);
        }
    }

    /** A tag with its mask taken off is the start of the hash. */
    private void checkTag(Label right, Label wrong) {
        for (int half = 0; half < BLOCK; half += Long.BYTES) {
            asm.emit(LD, T0, SP, SCRATCH + half);
            asm.emit(SD, T0, SP, SCRATCH + BLOCK + half);
        }
        behindRest(A0, IN);
        asm.add(A1, SP, SCRATCH + BLOCK);
        maskTag();
        for (Register half : List.of(T0, T1)) {
            int at = half.equals(T0) ? SCRATCH : SCRATCH + Long.BYTES;
            asm.emit(LD, half, SP, at);
            asm.emit(LD, T2, SP, at + BLOCK);
            asm.emit(XOR, half, half, T2);
        }
        asm.emit(OR, T0, T0, T1);
        asm.branch(BEQ, T0, ZERO, right);
        asm.emit(SW, ZERO, SP, RESULT);
        asm.jmp(wrong);
    }

    /** From a0 to a1. */
    private void maskTag() {
        asm.emit(LW, A4, SP, SHAPE);
        asm.emit(ANDI, A4, A4, (1 << GcmShape.ADDITIONAL_SHIFT) - 1);
        asm.emit(SRLI, A4, A4, GcmShape.TAG_SHIFT);
        crypt(FIRST_COUNTER);
    }

    private void behindRest(Register address, int slot) {
        asm.emit(LD, address, SP, slot);
        asm.emit(LD, T0, SP, REST);
        asm.emit(ADD, address, address, T0);
    }

    /** Of the a3 bytes that the slot points at. So is the next, which copies the others into the scratch area. */
    private void hashWholeBlocks(int slot) {
        Label done = new Label();
        asm.emit(SRLI, A3, A3, 4);
        asm.branch(BEQ, A3, ZERO, done);
        asm.emit(LD, A2, SP, slot);
        hash();
        asm.bind(done);
    }

    private void padLastBlock(int slot, Label none) {
        asm.emit(ANDI, T0, A3, BLOCK - 1);
        asm.branch(BEQ, T0, ZERO, none);
        asm.emit(SD, ZERO, SP, SCRATCH);
        asm.emit(SD, ZERO, SP, SCRATCH + Long.BYTES);
        asm.emit(LD, A2, SP, slot);
        asm.emit(ADD, A2, A2, A3);
        asm.emit(ADD, T0, T0, SP);
        Label copy = asm.here();
        asm.emit(LBU, T1, A2, -1);
        asm.add(A2, A2, -1);
        asm.add(T0, T0, -1);
        asm.emit(SB, T1, T0, SCRATCH);
        asm.branch(BNE, T0, SP, copy);
    }

    /** Of the length in t0, which has at most 32 bits then. */
    private void storeAsBits(int at) {
        asm.emit(SD, ZERO, SP, at);
        asm.emit(SLLI, T0, T0, 3);
        storeBigEndian(at + Integer.BYTES, Integer.BYTES);
    }

    private void storeBigEndian(int at, int bytes) {
        for (int i = bytes - 1; i > 0; i--) {
            asm.emit(SB, T0, SP, at + i);
            asm.emit(SRLI, T0, T0, Byte.SIZE);
        }
        asm.emit(SB, T0, SP, at);
    }

    /** The a3 blocks at a2. */
    private void hash() {
        asm.add(A0, SP, HASH);
        asm.emit(LD, A1, SP, SUBKEYS);
        Kernel.callSaved(asm, GHASH_KERNEL);
    }

    /** The a4 bytes at a0, to a1. */
    private void crypt(int counter) {
        asm.emit(LD, A2, SP, KEY);
        asm.add(A3, SP, counter);
        asm.add(A5, SP, KEYSTREAM);
        asm.add(A6, SP, USED);
        asm.li(T0, BLOCK);
        asm.emit(SW, T0, SP, USED);
        Kernel.callSaved(asm, CTR_KERNEL);
    }

    private void ifEncrypting(Runnable body) {
        Label skip = new Label();
        asm.emit(LW, T0, SP, SHAPE);
        asm.emit(ANDI, T0, T0, 1);
        asm.branch(BNE, T0, ZERO, skip);
        body.run();
        asm.bind(skip);
    }
}
