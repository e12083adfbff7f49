// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import java.util.function.Consumer;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.runtime.isa.Extension;

/** The seven AES routines over the ciphers of any scalar tier. */
final class ScalarModes {
    private static final Register IS_SHORT = BatchLoop.LAST_QUICK;

    private final RISCV64MacroAssembler asm;
    private final ScalarTask task;
    private final int shortBytes;
    private final BlockCipher.Factory whenShort;
    private final BlockCipher.Factory whenLong;
    private final boolean encrypt;

    /**
     * A task that is not parallel needs ciphers with a batch of one.
     *
     * @param whenShort for one block, and for calls under {@code shortBytes}
     * @param whenLong for the rest
     */
    ScalarModes(RISCV64MacroAssembler asm, ScalarTask task, int shortBytes, BlockCipher.Factory whenShort, BlockCipher.Factory whenLong) {
        this.asm = asm;
        this.task = task;
        this.shortBytes = shortBytes;
        this.whenShort = whenShort;
        this.whenLong = whenLong;
        this.encrypt = task.encrypts;
    }

    void emit() {
        switch (task) {
            case ENCRYPT_BLOCK, DECRYPT_BLOCK -> oneBlock();
            case ECB_ENCRYPT, ECB_DECRYPT -> ecb();
            case CBC_ENCRYPT -> cbc(new CbcEncryption(asm));
            case CBC_DECRYPT -> cbc(new CbcDecryption(asm));
            default -> ctr();
        }
    }

    private void oneBlock() {
        BlockCipher cipher = whenShort.create(asm, List.of(Mode.IN, Mode.OUT), encrypt);
        Block block = cipher.batch().getFirst();
        cipher.open();
        byAlignment(Mode.IN, access -> access.load(asm, block, Mode.IN, 0));
        cipher.apply();
        byAlignment(Mode.OUT, access -> access.store(asm, block, Mode.OUT, 0));
        cipher.close();
    }

    private void ecb() {
        Label done = new Label();
        asm.branch(BEQ, A3, ZERO, done);
        measure(A3);
        loop(new Mode(asm));
        asm.bind(done);
    }

    private void cbc(Mode mode) {
        measure(A4);
        loop(mode);
    }

    private void ctr() {
        CounterMode mode = new CounterMode(asm);
        Label done = new Label();
        measure(A4);
        mode.spendLeftovers();
        asm.branch(BEQ, Mode.IN, Mode.END, done);
        loop(mode);
        asm.branch(BEQ, Mode.IN, Mode.END, done);
        mode.spendLeftovers();
        asm.bind(done);
    }

    private void measure(Register length) {
        asm.emit(SLTIU, IS_SHORT, length, shortBytes);
        asm.emit(ADD, Mode.END, Mode.IN, length);
    }

    private void loop(Mode mode) {
        choose(IS_SHORT, new BatchLoop(asm, mode, whenShort, encrypt)::emit, new BatchLoop(asm, mode, whenLong, encrypt)::emit);
    }

    private void byAlignment(Register address, Consumer<Access> move) {
        if (asm.has(Extension.FAST_MISALIGNED)) {
            move.accept(Access.LONGS);
        } else {
            asm.emit(ANDI, T0, address, 7);
            choose(T0, () -> move.accept(Access.ANY), () -> move.accept(Access.LONGS));
        }
    }

    private void choose(Register condition, Runnable ifSet, Runnable ifZero) {
        Label zero = new Label();
        Label joined = new Label();
        asm.branch(BEQ, condition, ZERO, zero);
        ifSet.run();
        asm.jmp(joined);
        asm.bind(zero);
        ifZero.run();
        asm.bind(joined);
    }
}
