// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import java.util.List;
import java.util.function.Consumer;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * AES without AES instructions, bitsliced and so constant-time: four blocks at once where the mode allows.
 * Extensions: none; better with Zba and Zbb.
 * Contracts: those of {@code BlockModes}. Clobbers: any of {@code Kernel.USABLE}, and up to 1040 bytes of stack.
 */
public final class AesBase {
    /** From the second block on, converting the round keys pays. */
    private static final int SHORT_BYTES = 17;

    private AesBase() {
    }

    /** Best first. The last one runs anywhere. */
    public static List<Kernel> kernels(ScalarTask task) {
        Slicing slicing = task.isParallel ? Slicing.PLANES : Slicing.NIBBLES;
        BlockCipher.Factory whenLong = (asm, registers, encrypt) -> new FixslicedCipher(asm, registers, encrypt, slicing);
        Consumer<RISCV64MacroAssembler> body = asm -> new ScalarModes(asm, task, SHORT_BYTES, RowCipher::new, whenLong).emit();
        return List.of(
                new Kernel("bitsliced-zbb", Timing.CONSTANT, body, Extension.ZBA, Extension.ZBB),
                new Kernel("bitsliced", Timing.CONSTANT, body));
    }
}
