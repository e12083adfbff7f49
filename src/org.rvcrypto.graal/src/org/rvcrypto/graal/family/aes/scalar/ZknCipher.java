// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import java.util.function.IntConsumer;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.kernel.formula.Registers;

/**
 * The rounds of Zkne or Zknd, unrolled. They are counted from the end, so a shorter key jumps over the first two or four.
 *
 * <p>The instructions want each key word's bytes swapped. A brief cipher does that as it goes. A prepared one does it once, into the
 * registers that are left over and then onto the stack.
 */
final class ZknCipher implements BlockCipher {
    /** The slot of the first round key. Every other one has the number of keys that follow it. */
    private static final int FIRST = Schedule.MOST_ROUNDS;

    private final RISCV64MacroAssembler asm;
    private final Schedule schedule;
    private final boolean prepared;
    private final List<Block> batch;
    private final Block key;
    /** 0, 8 or 16: the words by which the schedule is longer than that of AES-128. */
    private final Register extraWords;
    private final Register end;
    /** The keys of the lowest slots. */
    private final List<Block> resident;

    ZknCipher(RISCV64MacroAssembler asm, List<Register> ofTheMode, boolean encrypt, int blocks, boolean prepared) {
        Registers registers = BlockCipher.registersBeside(ofTheMode);
        this.asm = asm;
        this.schedule = new Schedule(asm, encrypt);
        this.prepared = prepared;
        batch = Block.from(registers, blocks);
        key = Block.from(registers);
        extraWords = registers.take();
        end = prepared ? batch.getFirst().low() : registers.take();
        resident = Block.from(registers, prepared ? registers.remaining() / 2 : 0);
    }

    @Override
    public List<Block> batch() {
        return batch;
    }

    @Override
    public void open() {
        schedule.loadWordCount(extraWords);
        schedule.findEnd(end, extraWords);
        asm.emit(ADDI, extraWords, extraWords, -44);
        if (prepared) {
            asm.emit(ADDI, SP, SP, -stackOffset(FIRST + 1));
            forEachSlot(slot -> {
                if (slot < resident.size()) {
                    convert(resident.get(slot), slot);
                } else {
                    convert(key, slot);
                    Access.LONGS.store(asm, key, SP, stackOffset(slot));
                }
            });
        }
    }

    @Override
    public void apply() {
        forEachSlot(this::round);
    }

    @Override
    public void close() {
        if (prepared) {
            forEachSlot(slot -> {
                if (slot >= resident.size()) {
                    Access.LONGS.store(asm, new Block(ZERO, ZERO), SP, stackOffset(slot));
                }
            });
            asm.emit(ADDI, SP, SP, stackOffset(FIRST + 1));
        }
    }

    private void forEachSlot(IntConsumer code) {
        Label aes128 = new Label();
        Label aes192 = new Label();
        code.accept(FIRST);
        asm.branch(BEQ, extraWords, ZERO, aes128);
        asm.emit(ANDI, T0, extraWords, 8);
        asm.branch(BNE, T0, ZERO, aes192);
        for (int rounds = Schedule.MOST_ROUNDS; rounds > 0; rounds--) {
            if (rounds == 12) {
                asm.bind(aes192);
            } else if (rounds == 10) {
                asm.bind(aes128);
            }
            code.accept(rounds - 1);
        }
    }

    private void round(int slot) {
        Block roundKey = fetch(slot);
        if (slot != FIRST) {
            RegisterOp middle = schedule.encrypt() ? AES64ESM : AES64DSM;
            RegisterOp last = schedule.encrypt() ? AES64ES : AES64DS;
            for (int i = 0; i < batch.size(); i++) {
                Block block = batch.get(i);
                asm.emit(slot == 0 ? last : middle, Registers.SCRATCH.get(i), block.low(), block.high());
                asm.emit(slot == 0 ? last : middle, block.high(), block.high(), block.low());
            }
        }
        for (int i = 0; i < batch.size(); i++) {
            Block block = batch.get(i);
            asm.emit(XOR, block.low(), slot == FIRST ? block.low() : Registers.SCRATCH.get(i), roundKey.low());
            asm.emit(XOR, block.high(), block.high(), roundKey.high());
        }
    }

    private Block fetch(int slot) {
        if (slot < resident.size()) {
            return resident.get(slot);
        }
        if (prepared) {
            Access.LONGS.load(asm, key, SP, stackOffset(slot));
        } else {
            convert(key, slot);
        }
        return key;
    }

    private void convert(Block into, int slot) {
        if (slot == FIRST) {
            schedule.loadFirst(into);
        } else {
            schedule.loadFromEnd(into, end, slot);
        }
    }

    private int stackOffset(int slot) {
        return 16 * (slot - resident.size());
    }
}
