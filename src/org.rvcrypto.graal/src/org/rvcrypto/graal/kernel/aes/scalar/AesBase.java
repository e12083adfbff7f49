// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

import java.util.List;
import java.util.function.Consumer;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.Routine;

/**
 * AES without AES instructions: bitsliced and constant-time wherever there are four blocks to work on, and by tables elsewhere.
 * Extensions: none; better with Zba and Zbb.
 * Contracts: the AES {@code Routine}s but GCM. Clobbers: any of {@code Kernel.USABLE}, and up to 1040 bytes of stack.
 */
public final class AesBase {
    private AesBase() {
    }

    /** Best first. The last one runs anywhere. */
    public static List<Kernel> kernels(Routine routine) {
        BlockCipher.Factory tables = TableCipher::new;
        return ScalarModes.isParallel(routine)
                ? variants("bitsliced", Timing.TABLES_WHEN_SHORT, routine, tables, FixslicedCipher::new)
                : variants("tables", Timing.TABLES, routine, tables, tables);
    }

    private static List<Kernel> variants(String name, Timing timing, Routine routine, BlockCipher.Factory whenShort, BlockCipher.Factory whenLong) {
        Consumer<RISCV64MacroAssembler> body = asm -> new ScalarModes(asm, routine, whenShort, whenLong).emit();
        return List.of(
                new Kernel(name + "-zbb", timing, body, Extension.ZBA, Extension.ZBB),
                new Kernel(name, timing, body));
    }
}
