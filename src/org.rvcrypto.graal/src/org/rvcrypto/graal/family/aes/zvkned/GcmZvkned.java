// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.zvkned;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.family.aes.zvkned.ZvknedKeystream.DATA;
import static org.rvcrypto.graal.family.aes.zvkned.ZvknedKeystream.STREAM;
import static org.rvcrypto.graal.family.ghash.GhashZvkg.GROUP;
import static org.rvcrypto.graal.family.ghash.GhashZvkg.SUM;

import java.util.function.IntConsumer;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.family.ghash.GhashZvkg;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.kernel.Unrolled;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * AES-GCM in one pass with the vector AES and GCM instructions.
 * Extensions: V, Zvkned, Zvkg, Zvkb. Contract: {@code Gcm.CRYPT}. Clobbers: a0-a4, t0-t6, s1-s5, v0-v31, and 4 KiB and a register group of stack.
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
    private static final Register BATCH = CachedRounds.BATCH;
    private static final Register LAST_FUSED = S3;
    private static final Register CIPHERTEXT_END = S4;
    private static final Register LAST_START = S5;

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

    public static Kernel kernel(Contract ctr, Contract ghash) {
        return new Kernel("zvkned-zvkg", Timing.CONSTANT, asm -> new GcmZvkned(asm).emit(),
                Extension.V, Extension.ZVKNED, Extension.ZVKG, Extension.ZVKB)
                .madeOf(new Kernel.Part(ctr, "zvkned"), new Kernel.Part(ghash, "zvkg"));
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
        asm.emit(ADD, LAST_START, IN, LAST_FUSED);
        CachedRounds cached = new CachedRounds(asm, aes, keystream);
        // It leaves a batch for the plain loop, and one for the merging of the lanes.
        cached.shorten(IN, LENGTH, 2, rounds -> fusedLoops(rounds, CachedRounds.LAST_IN_PAGE, CachedRounds.TABLE_END, cached::next));
        aes.forEachKeySize(this::encryptAll);
        asm.emit(ADD, SP, SP, BATCH);

        asm.branch(BLT, LAST_FUSED, ZERO, narrow);
        ghash.finish(CIPHERTEXT, CIPHERTEXT_END, BATCH, narrow);
    }

    private void encryptAll(int rounds) {
        Label rest = new Label();
        asm.branch(BLT, LAST_FUSED, ZERO, rest);
        asm.vsetvli(T0, ZERO, ZvknedKeystream.WORDS);
        fusedLoops(rounds, LAST_START, SP, keystream::next);
        asm.vmv(DATA, 0);
        asm.vstoreWhole(GROUP, DATA, SP);

        asm.bind(rest);
        asm.emit(SUB, LENGTH, CIPHERTEXT_END, CIPHERTEXT);
        VectorBatches batches = new VectorBatches(asm, IN, OUT, ZvknedKeystream.WORDS);
        batches.forEach(LENGTH, () -> keystream.apply(batches, rounds));
    }

    /** One loop for each direction. H^n is in memory at {@code power}. */
    private void fusedLoops(int rounds, Register lastStart, Register power, IntConsumer nextKeystream) {
        Label decrypting = new Label();
        Label done = new Label();
        if (rounds == 10) {
            asm.vloadWhole(GROUP, Sew.E32, RESIDENT_POWER, power);
        }
        asm.branch(BNE, CIPHERTEXT, OUT, decrypting);
        fusedLoop(rounds, lastStart, power, nextKeystream, STREAM);
        asm.mv(CIPHERTEXT, OUT);
        asm.jmp(done);
        asm.bind(decrypting);
        fusedLoop(rounds, lastStart, power, nextKeystream, DATA);
        asm.mv(CIPHERTEXT, IN);
        asm.bind(done);
    }

    /** The input is loaded into DATA and the output formed in STREAM; one of them is the ciphertext. */
    private void fusedLoop(int rounds, Register lastStart, Register power, IntConsumer nextKeystream, VectorRegister ciphertext) {
        VectorRegister plaintext = ciphertext == DATA ? STREAM : DATA;
        Unrolled.loop(asm, CachedRounds.UNROLLED, IN, lastStart, BATCH, () -> {
            asm.vloadWhole(GROUP, Sew.E8, DATA, IN);
            asm.emit(ADD, IN, IN, BATCH);
            nextKeystream.accept(rounds);
            asm.emit(VXOR, STREAM, STREAM, DATA);
            asm.vstoreWhole(GROUP, STREAM, OUT);
            asm.emit(ADD, OUT, OUT, BATCH);
            if (rounds != 10) {
                asm.vloadWhole(GROUP, Sew.E32, plaintext, power);
            }
            asm.emit(VGHSH, SUM, rounds == 10 ? RESIDENT_POWER : plaintext, ciphertext);
        });
    }
}
