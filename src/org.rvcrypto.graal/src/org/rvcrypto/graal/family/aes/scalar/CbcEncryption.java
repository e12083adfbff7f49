// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;

import java.util.List;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** c[i] = E(p[i] + c[i-1]), for a cipher with a batch of one: the block that it leaves behind is the chain. */
final class CbcEncryption extends Mode {
    private static final Register CHAIN = A3;

    CbcEncryption(RISCV64MacroAssembler asm) {
        super(asm);
    }

    @Override
    List<Register> registers() {
        return List.of(CHAIN);
    }

    @Override
    void start(List<Block> batch) {
        Access.INTS.load(asm, batch.getFirst(), CHAIN, 0);
    }

    @Override
    void feed(Block block, Access access, int offset) {
        access.xor(asm, block, IN, offset);
    }

    @Override
    void finish(List<Block> batch) {
        Access.INTS.store(asm, batch.getFirst(), CHAIN, 0);
    }
}
