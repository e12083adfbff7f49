// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.family.aes.common.CounterBlock;

/**
 * out[i] = in[i] + E(counter + i). The counter stays in memory. Its last byte is the top byte of a block's high half, so until that
 * byte wraps, counting is adding 2^56 and needs no byte swap.
 */
final class CounterMode extends Mode {
    private static final Register COUNTER = A3;
    private static final Register KEYSTREAM = A5;
    private static final Register USED = A6;

    CounterMode(RISCV64MacroAssembler asm) {
        super(asm);
    }

    @Override
    List<Register> registers() {
        return List.of(COUNTER, KEYSTREAM, USED);
    }

    @Override
    boolean isStream() {
        return true;
    }

    @Override
    void feed(Block block, Access access, int offset) {
        Access.INTS.load(asm, block, COUNTER, 0);
        CounterBlock.increment(asm, COUNTER, 16, T0, T1);
    }

    @Override
    void feedAll(List<Block> batch, Label oneByOne) {
        Register lastByte = T0;
        Register step = T1;
        Block first = batch.getFirst();
        Access.INTS.load(asm, first, COUNTER, 0);
        asm.emit(SRLI, lastByte, first.high(), 56);
        asm.emit(ADDI, lastByte, lastByte, batch.size());
        asm.emit(SRLI, T2, lastByte, 8);
        asm.branch(BNE, T2, ZERO, oneByOne);
        asm.emit(SB, lastByte, COUNTER, 15);
        if (batch.size() > 1) {
            asm.li(step, 1L << 56);
        }
        for (int i = 1; i < batch.size(); i++) {
            asm.mv(batch.get(i).low(), first.low());
            asm.emit(ADD, batch.get(i).high(), batch.get(i - 1).high(), step);
        }
    }

    @Override
    void drain(Block block, Access access, int offset) {
        access.xor(asm, block, IN, offset);
        super.drain(block, access, offset);
    }

    /** The block becomes the leftovers, of which the rest of the input then takes its share. */
    @Override
    void leaveIfPartial(Block block, Label exit) {
        Label whole = new Label();
        asm.emit(ADDI, T0, IN, 16);
        asm.branch(BGEU, END, T0, whole);
        Access.INTS.store(asm, block, KEYSTREAM, 0);
        asm.emit(SW, ZERO, USED, 0);
        asm.jmp(exit);
        asm.bind(whole);
    }

    /** Uses the leftover keystream until it or the input, which must not be empty, runs out. */
    void spendLeftovers() {
        Register used = T0;
        Register all = T1;
        Register stream = T2;
        Register data = T3;
        Label none = new Label();
        Label spent = new Label();
        asm.emit(LW, used, USED, 0);
        asm.li(all, 16);
        asm.branch(BGEU, used, all, none);
        Label nextByte = asm.here();
        asm.emit(ADD, stream, KEYSTREAM, used);
        asm.emit(LBU, data, IN, 0);
        asm.emit(LBU, stream, stream, 0);
        asm.emit(ADDI, used, used, 1);
        asm.emit(ADDI, IN, IN, 1);
        asm.emit(XOR, data, data, stream);
        asm.emit(SB, data, OUT, 0);
        asm.emit(ADDI, OUT, OUT, 1);
        asm.branch(BEQ, IN, END, spent);
        asm.branch(BNE, used, all, nextByte);
        asm.bind(spent);
        asm.emit(SW, used, USED, 0);
        asm.bind(none);
    }
}
