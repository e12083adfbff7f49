// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.kernel.aes.ZvknedKeystream.DATA;
import static org.rvcrypto.graal.kernel.aes.ZvknedKeystream.STREAM;
import static org.rvcrypto.graal.kernel.ghash.GhashZvkg.GROUP;
import static org.rvcrypto.graal.kernel.ghash.GhashZvkg.SUM;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.ghash.GhashZvkg;

/**
 * AES-GCM in one pass with the vector AES and GCM instructions.
 * Extensions: V, Zvkned, Zvkg, Zvkb. Contract: {@code Routine.GCM}. Clobbers: a0-a4, t0-t6, s1-s4, v0-v31, and one register group of stack.
 *
 * <p>The loop needs five register groups, and only AES-128 leaves that many. With longer keys H^n waits on the stack, and each batch loads
 * it into the group that has just become free. The last one or two batches are encrypted first and hashed from memory.
 */
public final class GcmZvkned {
    private static final Register IN = A0;
    private static final Register LENGTH = A1;
    private static final Register CIPHERTEXT = A2;
    private static final Register OUT = A3;
    private static final Register KEY = A4;
    private static final Register STATE = A5;
    private static final Register SUBKEYS = A6;
    private static final Register COUNTER = A7;
    private static final Register BATCH = S2;
    private static final Register LAST_FUSED = S3;
    private static final Register CIPHERTEXT_END = S4;

    /** The registers of the round keys that AES-128 lacks. */
    private static final VectorRegister RESIDENT_POWER = VectorRegister.V12;

    private final RISCV64MacroAssembler asm;
    private final ZvknedRounds aes;
    private final ZvknedKeystream keystream;
    private final GhashZvkg ghash;

    private GcmZvkned(RISCV64MacroAssembler asm) {
        this.asm = asm;
        this.aes = new ZvknedRounds(asm);
        this.keystream = new ZvknedKeystream(asm, aes);
        this.ghash = new GhashZvkg(asm, STATE, SUBKEYS);
    }

    public static Kernel kernel() {
        return new Kernel("zvkned-zvkg", Timing.CONSTANT, asm -> new GcmZvkned(asm).emit(),
                Extension.V, Extension.ZVKNED, Extension.ZVKG, Extension.ZVKB);
    }

    private void emit() {
        Label started = new Label();
        Label narrow = new Label();
        asm.emit(ADD, CIPHERTEXT_END, CIPHERTEXT, LENGTH);
        asm.vlenb(BATCH);
        asm.emit(SLLI, BATCH, BATCH, 2);
        asm.emit(SUB, SP, SP, BATCH);
        asm.emit(SUB, LAST_FUSED, LENGTH, BATCH);
        asm.emit(SUB, LAST_FUSED, LAST_FUSED, BATCH);
        asm.branch(BLT, LAST_FUSED, ZERO, started);
        ghash.startLanes(VectorRegister.V24);
        asm.vstoreWhole(GROUP, VectorRegister.V24, SP);
        asm.bind(started);

        aes.loadKeys(KEY);
        Register low = KEY;
        keystream.start(COUNTER, low);
        keystream.advance(COUNTER, low, LENGTH);
        aes.forEachKeySize(this::encryptAll);
        asm.emit(ADD, SP, SP, BATCH);

        asm.branch(BLT, LAST_FUSED, ZERO, narrow);
        ghash.finish(CIPHERTEXT, CIPHERTEXT_END, BATCH, narrow);
    }

    private void encryptAll(int rounds) {
        Label rest = new Label();
        Label decrypting = new Label();
        Label fused = new Label();
        Register lastStart = T2;
        asm.branch(BLT, LAST_FUSED, ZERO, rest);
        asm.emit(ADD, lastStart, IN, LAST_FUSED);
        asm.vsetvli(T0, ZERO, ZvknedKeystream.WORDS);
        if (rounds == 10) {
            asm.vloadWhole(GROUP, Sew.E32, RESIDENT_POWER, SP);
        }
        asm.branch(BNE, CIPHERTEXT, OUT, decrypting);
        fusedLoop(rounds, lastStart, STREAM, DATA);
        asm.mv(CIPHERTEXT, OUT);
        asm.jmp(fused);
        asm.bind(decrypting);
        fusedLoop(rounds, lastStart, DATA, STREAM);
        asm.mv(CIPHERTEXT, IN);
        asm.bind(fused);
        asm.vmv(DATA, 0);
        asm.vstoreWhole(GROUP, DATA, SP);

        asm.bind(rest);
        asm.emit(SUB, LENGTH, CIPHERTEXT_END, CIPHERTEXT);
        VectorBatches batches = new VectorBatches(asm, IN, OUT, ZvknedKeystream.WORDS);
        batches.forEach(LENGTH, () -> keystream.apply(batches, rounds));
    }

    /** The input is loaded into DATA and the output formed in STREAM; one of them is the ciphertext. */
    private void fusedLoop(int rounds, Register lastStart, VectorRegister ciphertext, VectorRegister plaintext) {
        Label loop = asm.here();
        asm.vloadWhole(GROUP, Sew.E8, DATA, IN);
        asm.emit(ADD, IN, IN, BATCH);
        keystream.next(rounds);
        asm.emit(VXOR, STREAM, STREAM, DATA);
        asm.vstoreWhole(GROUP, STREAM, OUT);
        asm.emit(ADD, OUT, OUT, BATCH);
        if (rounds != 10) {
            asm.vloadWhole(GROUP, Sew.E32, plaintext, SP);
        }
        asm.emit(VGHSH, SUM, rounds == 10 ? RESIDENT_POWER : plaintext, ciphertext);
        asm.branch(BGEU, lastStart, IN, loop);
    }
}
