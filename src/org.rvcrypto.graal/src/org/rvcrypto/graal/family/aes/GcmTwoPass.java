// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.family.aes.common.CounterBlock;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;

/**
 * AES-GCM from the chosen kernels of counter mode and GHASH, which it calls. They take turns on pieces that fit the first-level cache.
 * Extensions: none. Clobbers: all that a kernel may, and 128 bytes of stack. Contract: {@code Gcm.CRYPT}.
 *
 * <p>A piece ends where the low 32 bits of the counter wrap. The carry that counter mode then makes is undone.
 */
public final class GcmTwoPass {
    private static final int PIECE_BYTES = 16 * 1024;

    /** The frame: the arguments in their order, then the rest. */
    private static final int IN = 0;
    private static final int LENGTH = 8;
    private static final int CIPHERTEXT = 16;
    private static final int OUT = 24;
    private static final int KEY = 32;
    private static final int STATE = 40;
    private static final int SUBKEYS = 48;
    private static final int COUNTER = 56;
    private static final int PIECE = 64;
    private static final int NONCE = 72;
    private static final int NONCE_BYTES = 12;
    private static final int USED = 84;
    private static final int KEYSTREAM = 88;
    private static final int CTR_KERNEL = 104;
    private static final int GHASH_KERNEL = 112;
    private static final int RETURN_ADDRESS = 120;
    private static final int FRAME = 128;

    private final RISCV64MacroAssembler asm;

    private GcmTwoPass(RISCV64MacroAssembler asm) {
        this.asm = asm;
    }

    public static Kernel kernel(Contract ctr, Contract ghash) {
        return new Kernel("two-pass", Timing.CONSTANT, asm -> new GcmTwoPass(asm).emit())
                .madeOf(new Kernel.Part(ctr, null), new Kernel.Part(ghash, null));
    }

    private void emit() {
        Label done = new Label();
        asm.branch(BEQ, A1, ZERO, done);
        asm.emit(ADDI, SP, SP, -FRAME);
        for (int i = 0; i < ARGUMENTS.size(); i++) {
            asm.emit(SD, ARGUMENTS.get(i), SP, 8 * i);
        }
        asm.emit(SD, Kernel.CALLEES.getFirst(), SP, CTR_KERNEL);
        asm.emit(SD, Kernel.CALLEES.get(1), SP, GHASH_KERNEL);
        asm.emit(SD, RA, SP, RETURN_ADDRESS);
        copyNonce(A7, 0, SP, NONCE);
        asm.li(T0, 16);
        asm.emit(SW, T0, SP, USED);

        Label nextPiece = asm.here();
        encryptPiece();
        hashPiece();
        asm.emit(LD, T1, SP, PIECE);
        for (int pointer : new int[] {IN, CIPHERTEXT, OUT}) {
            advance(ADD, pointer);
        }
        advance(SUB, LENGTH);
        asm.branch(BNE, T0, ZERO, nextPiece);

        asm.emit(SD, ZERO, SP, KEYSTREAM);
        asm.emit(SD, ZERO, SP, KEYSTREAM + 8);
        asm.emit(LD, RA, SP, RETURN_ADDRESS);
        asm.emit(ADDI, SP, SP, FRAME);
        asm.bind(done);
    }

    private void encryptPiece() {
        asm.emit(LD, A3, SP, COUNTER);
        CounterBlock.loadLow(asm, T0, A3, T1);
        CounterBlock.bytesUntilWrap(asm, A4, T0);
        asm.emit(LD, T1, SP, LENGTH);
        asm.limit(A4, T1);
        // A remainder joins the last full piece, so that counter mode is not set up again for a few blocks.
        Label lastPiece = new Label();
        asm.li(T0, PIECE_BYTES * 3 / 2);
        asm.branch(BLTU, A4, T0, lastPiece);
        asm.li(A4, PIECE_BYTES);
        asm.bind(lastPiece);
        asm.emit(SD, A4, SP, PIECE);
        asm.emit(LD, A0, SP, IN);
        asm.emit(LD, A1, SP, OUT);
        asm.emit(LD, A2, SP, KEY);
        asm.emit(ADDI, A5, SP, KEYSTREAM);
        asm.emit(ADDI, A6, SP, USED);
        Kernel.callSaved(asm, CTR_KERNEL);
        asm.emit(LD, A3, SP, COUNTER);
        copyNonce(SP, NONCE, A3, 0);
    }

    private void hashPiece() {
        asm.emit(LD, A0, SP, STATE);
        asm.emit(LD, A1, SP, SUBKEYS);
        asm.emit(LD, A2, SP, CIPHERTEXT);
        asm.emit(LD, A3, SP, PIECE);
        asm.emit(SRLI, A3, A3, 4);
        Kernel.callSaved(asm, GHASH_KERNEL);
    }

    private void advance(RegisterOp direction, int slot) {
        asm.emit(LD, T0, SP, slot);
        asm.emit(direction, T0, T0, T1);
        asm.emit(SD, T0, SP, slot);
    }

    private void copyNonce(Register from, int fromOffset, Register to, int toOffset) {
        for (int i = 0; i < NONCE_BYTES; i += 4) {
            asm.emit(LW, T0, from, fromOffset + i);
            asm.emit(SW, T0, to, toOffset + i);
        }
    }
}
