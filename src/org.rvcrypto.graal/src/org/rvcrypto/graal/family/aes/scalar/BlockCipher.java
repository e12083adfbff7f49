// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import java.util.List;
import java.util.stream.Stream;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.formula.Registers;

/** AES in one direction on a batch of blocks in registers: all that a mode knows of a tier. Each step may write the scratch registers. */
interface BlockCipher {
    /** Emits nothing. The cipher leaves the mode's registers as it finds them. */
    interface Factory {
        BlockCipher create(RISCV64MacroAssembler asm, List<Register> ofTheMode, boolean encrypt);
    }

    static Registers registersBeside(List<Register> ofTheMode) {
        return new Registers(Stream.concat(ofTheMode.stream(), Stream.of(Schedule.KEY)).toList());
    }

    /** Where the batch is, before and after {@link #apply}. */
    List<Block> batch();

    /** Prepares the schedule at {@link Schedule#KEY}. It may lower sp, and write the batch. */
    void open();

    void apply();

    /** Wipes the stack and restores sp. */
    void close();
}
