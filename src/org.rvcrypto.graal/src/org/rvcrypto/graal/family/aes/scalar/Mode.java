// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;

import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** What a mode of operation does to each block on its way into the cipher and out of it. By itself it is ECB. */
class Mode {
    static final Register IN = A0;
    static final Register OUT = A1;
    /** The end of the input. */
    static final Register END = A4;

    final RISCV64MacroAssembler asm;

    Mode(RISCV64MacroAssembler asm) {
        this.asm = asm;
    }

    /** The registers in which the mode keeps its own state. */
    List<Register> registers() {
        return List.of();
    }

    /** Whether the input may end inside a block. */
    boolean isStream() {
        return false;
    }

    void start(List<Block> batch) {
    }

    /** Fills a block for the input at this offset. */
    void feed(Block block, Access access, int offset) {
        access.load(asm, block, IN, offset);
    }

    /** Fills every block, from aligned input. It may instead branch to where they are fed one by one. */
    void feedAll(List<Block> batch, Label oneByOne) {
        for (int i = 0; i < batch.size(); i++) {
            feed(batch.get(i), Access.LONGS, 16 * i);
        }
    }

    /** Writes the output at this offset, which may overwrite the input up to the end of the same block. */
    void drain(Block block, Access access, int offset) {
        access.store(asm, block, OUT, offset);
    }

    /** Comes before the block at {@link #IN} is drained, unless it is known to be whole. If it is not, the mode leaves the loop. */
    void leaveIfPartial(Block block, Label exit) {
    }

    void finish(List<Block> batch) {
    }
}
