// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** p[i] = D(c[i]) + c[i-1]. Each block of ciphertext is read a second time, just before its plaintext may overwrite it. */
final class CbcDecryption extends Mode {
    private static final Register CHAIN = A3;
    private static final Block PREVIOUS = new Block(A5, A6);

    CbcDecryption(RISCV64MacroAssembler asm) {
        super(asm);
    }

    @Override
    List<Register> registers() {
        return List.of(CHAIN, PREVIOUS.low(), PREVIOUS.high());
    }

    @Override
    void start(List<Block> batch) {
        Access.INTS.load(asm, PREVIOUS, CHAIN, 0);
    }

    @Override
    void drain(Block block, Access access, int offset) {
        asm.emit(XOR, block.low(), block.low(), PREVIOUS.low());
        asm.emit(XOR, block.high(), block.high(), PREVIOUS.high());
        access.load(asm, PREVIOUS, IN, offset);
        super.drain(block, access, offset);
    }

    @Override
    void finish(List<Block> batch) {
        Access.INTS.store(asm, PREVIOUS, CHAIN, 0);
    }
}
