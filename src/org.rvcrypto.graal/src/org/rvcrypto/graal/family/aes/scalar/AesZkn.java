// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import java.util.List;
import java.util.function.Consumer;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * AES with the scalar AES instructions, in constant time, four blocks at once where the mode allows.
 * Extensions: Zkne to encrypt, Zknd to decrypt; better with Zbkb, and with fast misaligned access as well.
 * Contracts: those of {@code BlockModes}. Clobbers: any of {@code Kernel.USABLE}, and up to 240 bytes of stack.
 */
public final class AesZkn {
    private static final int SHORT_BYTES = 64;

    private AesZkn() {
    }

    /** Best first. */
    public static List<Kernel> kernels(ScalarTask task) {
        Extension rounds = task.encrypts ? Extension.ZKNE : Extension.ZKND;
        int blocks = task.isParallel ? 4 : 1;
        Consumer<RISCV64MacroAssembler> body = asm -> new ScalarModes(asm, task, SHORT_BYTES, cipher(1, false), cipher(blocks, true)).emit();
        return List.of(
                new Kernel(rounds + "-zbkb-misaligned", Timing.CONSTANT, body, rounds, Extension.ZBKB, Extension.FAST_MISALIGNED),
                new Kernel(rounds + "-zbkb", Timing.CONSTANT, body, rounds, Extension.ZBKB),
                new Kernel(rounds.toString(), Timing.CONSTANT, body, rounds));
    }

    private static BlockCipher.Factory cipher(int blocks, boolean prepared) {
        return (asm, registers, encrypt) -> new ZknCipher(asm, registers, encrypt, blocks, prepared);
    }
}
