// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.zvkned;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.VectorUnaryOp.*;

import java.util.function.Consumer;
import java.util.function.IntConsumer;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/** The AES rounds of Zvkned, with round key i resident in v(1+i). Both directions use the encryption schedule. Writes t0 and t6. */
final class ZvknedRounds {
    static final VectorType ONE_BLOCK = VectorType.of(Sew.E32, Lmul.M1);
    static final VectorType BYTES = VectorType.of(Sew.E8, Lmul.M1);

    /** 0, 8 or 16: the words by which the schedule is longer than that of AES-128. */
    private static final Register EXTRA_WORDS = T6;

    private final RISCV64MacroAssembler asm;

    ZvknedRounds(RISCV64MacroAssembler asm) {
        this.asm = asm;
    }

    /** Zvkb swaps the bytes of the JDK's key words. */
    static Kernel kernel(Consumer<RISCV64MacroAssembler> body) {
        return new Kernel("zvkned", Timing.CONSTANT, body, Extension.V, Extension.ZVKNED, Extension.ZVKB);
    }

    /** Advances the key pointer, and leaves one block of words selected. */
    void loadKeys(Register key) {
        Label loaded = new Label();
        asm.emit(LW, EXTRA_WORDS, key, -4);
        asm.emit(ADDI, EXTRA_WORDS, EXTRA_WORDS, -44);
        asm.vsetivli(ZERO, 4, ONE_BLOCK);
        for (int round = 0; round <= 14; round++) {
            if (round == 11) {
                asm.branch(BEQ, EXTRA_WORDS, ZERO, loaded);
            } else if (round == 13) {
                branchIf192(loaded);
            }
            if (round > 0) {
                asm.emit(ADDI, key, key, 16);
            }
            asm.vle(Sew.E32, roundKey(round), key);
            asm.emit(VREV8_V, roundKey(round), roundKey(round));
        }
        asm.bind(loaded);
    }

    /** Emits the code once for each number of rounds, and picks one by the keys that were loaded. */
    void forEachKeySize(IntConsumer codeForRounds) {
        Label aes128 = new Label();
        Label aes192 = new Label();
        Label done = new Label();
        asm.branch(BEQ, EXTRA_WORDS, ZERO, aes128);
        branchIf192(aes192);
        codeForRounds.accept(14);
        asm.jmp(done);
        asm.bind(aes192);
        codeForRounds.accept(12);
        asm.jmp(done);
        asm.bind(aes128);
        codeForRounds.accept(10);
        asm.bind(done);
    }

    void encrypt(VectorRegister blocks, int rounds) {
        asm.emit(VAESZ_VS, blocks, roundKey(0));
        encryptAfterRound(0, blocks, rounds, roundKey(rounds));
    }

    void encryptAfterRound(int done, VectorRegister blocks, int rounds, VectorRegister lastKey) {
        for (int round = done + 1; round < rounds; round++) {
            asm.emit(VAESEM_VS, blocks, roundKey(round));
        }
        asm.emit(VAESEF_VS, blocks, lastKey);
    }

    void decrypt(VectorRegister blocks, int rounds) {
        asm.emit(VAESZ_VS, blocks, roundKey(rounds));
        for (int round = rounds - 1; round > 0; round--) {
            asm.emit(VAESDM_VS, blocks, roundKey(round));
        }
        asm.emit(VAESDF_VS, blocks, roundKey(0));
    }

    private void branchIf192(Label target) {
        asm.emit(ANDI, T0, EXTRA_WORDS, 8);
        asm.branch(BNE, T0, ZERO, target);
    }

    static VectorRegister roundKey(int round) {
        return VectorRegister.V1.plus(round);
    }
}
