// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;

/**
 * AES-GCM from any counter-mode kernel and any GHASH kernel, which take turns on pieces that fit the first-level cache.
 * Extensions and clobbers: those of both, with a0-a7, t0-t1 and 112 bytes of stack. Contract: {@code Routine.GCM}.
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
    private static final int FRAME = 112;

    private final RISCV64MacroAssembler asm;

    private GcmTwoPass(RISCV64MacroAssembler asm) {
        this.asm = asm;
    }

    public static Kernel kernel(Kernel ctr, Kernel ghash) {
        Set<Extension> needs = new HashSet<>(ctr.needs());
        needs.addAll(ghash.needs());
        Timing timing = Collections.max(List.of(ctr.timing(), ghash.timing()));
        return new Kernel(ctr.name() + "+" + ghash.name(), needs, timing, asm -> new GcmTwoPass(asm).emit(ctr, ghash));
    }

    private void emit(Kernel ctr, Kernel ghash) {
        Label done = new Label();
        asm.branch(BEQ, A1, ZERO, done);
        asm.emit(ADDI, SP, SP, -FRAME);
        for (int i = 0; i < ARGUMENTS.size(); i++) {
            asm.emit(SD, ARGUMENTS.get(i), SP, 8 * i);
        }
        copyNonce(A7, 0, SP, NONCE);
        asm.li(T0, 16);
        asm.emit(SW, T0, SP, USED);

        Label nextPiece = asm.here();
        encryptPiece(ctr);
        hashPiece(ghash);
        asm.emit(LD, T1, SP, PIECE);
        for (int pointer : new int[] {IN, CIPHERTEXT, OUT}) {
            advance(ADD, pointer);
        }
        advance(SUB, LENGTH);
        asm.branch(BNE, T0, ZERO, nextPiece);

        asm.emit(SD, ZERO, SP, KEYSTREAM);
        asm.emit(SD, ZERO, SP, KEYSTREAM + 8);
        asm.emit(ADDI, SP, SP, FRAME);
        asm.bind(done);
    }

    private void encryptPiece(Kernel ctr) {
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
        ctr.emit(asm);
        asm.emit(LD, A3, SP, COUNTER);
        copyNonce(SP, NONCE, A3, 0);
    }

    private void hashPiece(Kernel ghash) {
        asm.emit(LD, A0, SP, STATE);
        asm.emit(LD, A1, SP, SUBKEYS);
        asm.emit(LD, A2, SP, CIPHERTEXT);
        asm.emit(LD, A3, SP, PIECE);
        asm.emit(SRLI, A3, A3, 4);
        ghash.emit(asm);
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
