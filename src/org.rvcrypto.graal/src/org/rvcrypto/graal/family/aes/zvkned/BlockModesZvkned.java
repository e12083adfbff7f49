// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.zvkned;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.Abi.T1;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.BranchOp.BEQ;
import static org.rvcrypto.graal.asm.BranchOp.BGEU;
import static org.rvcrypto.graal.asm.BranchOp.BLTU;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.SLLI;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.SUB;
import static org.rvcrypto.graal.asm.VectorOp.*;
import static org.rvcrypto.graal.asm.VectorRegister.*;

import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.kernel.Kernel;

/**
 * AES on one block, in ECB and in CBC, with the vector AES instructions.
 * Extensions: V, Zvkned, Zvkb. Contracts: those of the same names in {@code BlockModes}. Clobbers: the arguments, t0-t6, v1-v27.
 */
public final class BlockModesZvkned {
    private static final Register IN = A0;
    private static final Register OUT = A1;
    private static final Register KEY = A2;
    private static final Register ECB_LENGTH = A3;
    private static final Register CHAIN = A3;
    private static final Register CBC_LENGTH = A4;

    private static final VectorRegister BLOCKS = V16;
    private static final VectorRegister PREVIOUS = V20;
    private static final VectorRegister LAST = V24;
    private static final VectorType CBC_BATCH = VectorType.of(Sew.E32, Lmul.M4);

    private final RISCV64MacroAssembler asm;
    private final ZvknedRounds aes;

    private BlockModesZvkned(RISCV64MacroAssembler asm, Register forwardKey) {
        this.asm = asm;
        this.aes = new ZvknedRounds(asm);
        aes.loadKeys(forwardKey);
    }

    public static Kernel encryptBlock() {
        return ZvknedRounds.kernel(asm -> new BlockModesZvkned(asm, KEY).oneBlock(true));
    }

    public static Kernel decryptBlock() {
        return ZvknedRounds.kernel(asm -> new BlockModesZvkned(asm, A3).oneBlock(false));
    }

    public static Kernel ecbEncrypt() {
        return ZvknedRounds.kernel(asm -> new BlockModesZvkned(asm, KEY).ecb(true));
    }

    public static Kernel ecbDecrypt() {
        return ZvknedRounds.kernel(asm -> new BlockModesZvkned(asm, A4).ecb(false));
    }

    public static Kernel cbcEncrypt() {
        return ZvknedRounds.kernel(asm -> new BlockModesZvkned(asm, KEY).chainForward());
    }

    public static Kernel cbcDecrypt() {
        return ZvknedRounds.kernel(asm -> new BlockModesZvkned(asm, A5).chainBackward());
    }

    private void oneBlock(boolean encrypt) {
        asm.vsetivli(ZERO, 16, ZvknedRounds.BYTES);
        asm.vle(Sew.E8, BLOCKS, IN);
        asm.vsetivli(ZERO, 4, ZvknedRounds.ONE_BLOCK);
        aes.forEachKeySize(rounds -> cipher(encrypt, rounds));
        asm.vsetivli(ZERO, 16, ZvknedRounds.BYTES);
        asm.vse(Sew.E8, BLOCKS, OUT);
    }

    private void ecb(boolean encrypt) {
        VectorBatches batches = new VectorBatches(asm, IN, OUT, VectorType.of(Sew.E32, Lmul.M8));
        aes.forEachKeySize(rounds -> batches.forEach(ECB_LENGTH, () -> {
            batches.load(BLOCKS);
            cipher(encrypt, rounds);
            batches.store(BLOCKS);
        }));
    }

    /** Each block waits for the one before, so all XORs stay off that path: the next plaintext and its first key join the last round key. */
    private void chainForward() {
        Register end = CBC_LENGTH;
        VectorRegister next = LAST;
        asm.emit(ADD, end, IN, CBC_LENGTH);
        asm.vle(Sew.E32, BLOCKS, CHAIN);
        asm.vsetivli(ZERO, 16, ZvknedRounds.BYTES);
        loadWithFirstKey(next, Sew.E8);
        asm.emit(VXOR, BLOCKS, BLOCKS, next);
        aes.forEachKeySize(rounds -> {
            Label lastBlock = new Label();
            Label inBytes = new Label();
            asm.branch(BEQ, IN, end, lastBlock);
            asm.emit(OR, T0, IN, OUT);
            asm.emit(ANDI, T0, T0, Integer.BYTES - 1);
            asm.branch(BNE, T0, ZERO, inBytes);
            asm.vsetivli(ZERO, 4, ZvknedRounds.ONE_BLOCK);
            chainAllButLast(rounds, end, Sew.E32);
            asm.jmp(lastBlock);
            asm.bind(inBytes);
            chainAllButLast(rounds, end, Sew.E8);
            asm.bind(lastBlock);
            asm.vsetivli(ZERO, 4, ZvknedRounds.ONE_BLOCK);
            aes.encryptAfterRound(0, BLOCKS, rounds, ZvknedRounds.roundKey(rounds));
        });
        asm.vse(Sew.E32, BLOCKS, CHAIN);
        asm.vsetivli(ZERO, 16, ZvknedRounds.BYTES);
        asm.vse(Sew.E8, BLOCKS, OUT);
    }

    /** It finds a block of the unit selected. Data in bytes needs another type than the rounds. */
    private void chainAllButLast(int rounds, Register end, Sew unit) {
        VectorRegister next = LAST;
        VectorRegister ciphertext = PREVIOUS;
        Label loop = asm.here();
        loadWithFirstKey(next, unit);
        if (unit == Sew.E8) {
            asm.vsetivli(ZERO, 4, ZvknedRounds.ONE_BLOCK);
        }
        asm.emit(VXOR, ciphertext, next, ZvknedRounds.roundKey(rounds));
        aes.encryptAfterRound(0, BLOCKS, rounds, ciphertext);
        if (unit == Sew.E8) {
            asm.vsetivli(ZERO, 16, ZvknedRounds.BYTES);
        }
        asm.emit(VXOR, ciphertext, BLOCKS, next);
        asm.vse(unit, ciphertext, OUT);
        asm.emit(ADDI, OUT, OUT, 16);
        asm.branch(BNE, IN, end, loop);
    }

    private void loadWithFirstKey(VectorRegister block, Sew unit) {
        asm.vle(unit, block, IN);
        asm.emit(ADDI, IN, IN, 16);
        asm.emit(VXOR, block, block, ZvknedRounds.roundKey(0));
    }

    /** The last batches take the ciphertext to XOR with from registers, since an in-place call has overwritten it in memory. */
    private void chainBackward() {
        VectorBatches batches = new VectorBatches(asm, IN, OUT, CBC_BATCH);
        asm.vle(Sew.E32, PREVIOUS, CHAIN);
        aes.forEachKeySize(rounds -> {
            chainAllButLastBatches(rounds);
            batches.forEach(CBC_LENGTH, () -> {
                batches.load(BLOCKS);
                asm.emit(ADDI, T0, VectorBatches.WORDS, -4);
                asm.emit(VSLIDEUP, PREVIOUS, BLOCKS, 4);
                asm.emit(VSLIDEDOWN, LAST, BLOCKS, T0);
                aes.decrypt(BLOCKS, rounds);
                asm.emit(VXOR, BLOCKS, BLOCKS, PREVIOUS);
                asm.vmvWhole(1, PREVIOUS, LAST);
                batches.store(BLOCKS);
            });
        });
        asm.vsetivli(ZERO, 4, ZvknedRounds.ONE_BLOCK);
        asm.vse(Sew.E32, PREVIOUS, CHAIN);
    }

    /** While a whole batch follows, its ciphertext is read a block early, just before the store that may overwrite that block. It needs no slide. */
    private void chainAllButLastBatches(int rounds) {
        Register batch = VectorBatches.BYTES;
        Register twoBatches = T1;
        int registers = 1 << CBC_BATCH.lmul().log2();
        Label done = new Label();
        asm.vsetvli(T0, ZERO, CBC_BATCH);
        asm.emit(SLLI, twoBatches, T0, 3);
        asm.branch(BLTU, CBC_LENGTH, twoBatches, done);
        asm.emit(SLLI, batch, T0, 2);
        asm.vloadWhole(registers, Sew.E8, BLOCKS, IN);
        asm.emit(VSLIDEUP, PREVIOUS, BLOCKS, 4);
        Label loop = asm.here();
        asm.vloadWhole(registers, Sew.E8, BLOCKS, IN);
        asm.emit(ADD, IN, IN, batch);
        asm.emit(SUB, CBC_LENGTH, CBC_LENGTH, batch);
        aes.decrypt(BLOCKS, rounds);
        asm.emit(ADDI, T0, IN, -16);
        asm.emit(VXOR, BLOCKS, BLOCKS, PREVIOUS);
        asm.vloadWhole(registers, Sew.E8, PREVIOUS, T0);
        asm.vstoreWhole(registers, BLOCKS, OUT);
        asm.emit(ADD, OUT, OUT, batch);
        asm.branch(BGEU, CBC_LENGTH, twoBatches, loop);
        asm.bind(done);
    }

    private void cipher(boolean encrypt, int rounds) {
        if (encrypt) {
            aes.encrypt(BLOCKS, rounds);
        } else {
            aes.decrypt(BLOCKS, rounds);
        }
    }
}
