// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

import java.util.List;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** AES in one direction on a batch of blocks in registers: all that a mode knows of a tier. Each step may write the scratch registers. */
interface BlockCipher {
    /** Takes registers and emits nothing. */
    interface Factory {
        BlockCipher create(RISCV64MacroAssembler asm, RegisterPool registers, boolean encrypt);
    }

    /** Where the batch is, before and after {@link #apply}. */
    List<Block> batch();

    /** Prepares the schedule at {@link RegisterPool#KEY}. It may lower sp, and write the batch. */
    void open();

    void apply();

    /** Wipes the stack and restores sp. */
    void close();
}
