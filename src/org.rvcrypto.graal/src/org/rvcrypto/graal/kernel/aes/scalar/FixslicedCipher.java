// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/**
 * AES on a {@link SlicedState}, with no branch or address that depends on it or on the key. The method is that of Adomnicai and
 * Peyrin, "Fixslicing AES-like ciphers" (TCHES 2021): ShiftRows is never done, and the mixing follows the drifting rows in a cycle of four
 * rounds. After 10 or 14 rounds two shifts are owed, which swap the odd rows between a block's halves; after 12, none.
 */
final class FixslicedCipher implements BlockCipher {
    private static final Register ROUND_KEY = RegisterPool.KEY;

    private final RISCV64MacroAssembler asm;
    private final Schedule schedule;
    private final SlicedState state;
    private final Register spare;
    private final FixslicedKeys keys;
    /** The frame above the keys. */
    private final int firstKey;
    private final int owedRows;
    private final ParkedRegisters parked;

    private FixslicedCipher(RISCV64MacroAssembler asm, RegisterPool registers, boolean encrypt, SlicedState state) {
        this.asm = asm;
        this.state = state;
        schedule = new Schedule(asm, encrypt);
        spare = registers.take();
        List<Register> work = new ArrayList<>(state.batch().stream().flatMap(block -> Stream.of(block.low(), block.high())).toList());
        work.addAll(registers.take(Math.max(0, FixslicedKeys.REGISTERS - work.size())));
        keys = new FixslicedKeys(asm, schedule, work, state.hasPlanes());
        firstKey = keys.keyBytes() * (Schedule.MOST_ROUNDS + 1);
        owedRows = firstKey + Long.BYTES;
        parked = new ParkedRegisters(asm, registers.reserved(), owedRows + Long.BYTES);
    }

    static BlockCipher ofFourBlocks(RISCV64MacroAssembler asm, RegisterPool registers, boolean encrypt) {
        return new FixslicedCipher(asm, registers, encrypt, new FourBlocks(asm, registers, encrypt));
    }

    /** It only encrypts. */
    static BlockCipher ofChain(RISCV64MacroAssembler asm, RegisterPool registers) {
        return new FixslicedCipher(asm, registers, true, new ChainedBlock(asm, registers));
    }

    @Override
    public List<Block> batch() {
        return state.batch();
    }

    @Override
    public void open() {
        Register words = T0;
        schedule.loadWordCount(words);
        asm.emit(ADDI, SP, SP, -parked.frameBytes());
        asm.emit(SLLI, spare, words, Integer.numberOfTrailingZeros(keys.keyBytes() / 4));
        asm.emit(ADD, spare, spare, SP);
        asm.emit(ADDI, spare, spare, -keys.keyBytes());
        asm.emit(SD, spare, SP, firstKey);
        // Bit 3 is set in 44 and 60, and clear in 52.
        asm.emit(SLLI, words, words, 60);
        asm.emit(SRAI, words, words, 63);
        asm.load(LD, T1, asm.constant(~BitPlanes.stripes(8)));
        asm.emit(AND, T1, T1, words);
        asm.emit(SD, T1, SP, owedRows);
        keys.convert(spare);
    }

    @Override
    public void apply() {
        parked.park();
        asm.emit(LD, ROUND_KEY, SP, firstKey);
        state.enter();
        rounds();
        state.leave();
        parked.fetch();
        shiftOwedRows();
    }

    @Override
    public void close() {
        asm.emit(LD, spare, SP, firstKey);
        parked.wipe();
        keys.wipe(spare);
        asm.emit(ADDI, SP, SP, parked.frameBytes());
    }

    /** Up to the S-box of the last round, which is an even one. */
    private void rounds() {
        Label entry = new Label();
        Label done = new Label();
        asm.jmp(entry);
        Label nextCycle = asm.here();
        mixAndAddKey(0);
        asm.bind(entry);
        substitute();
        mixAndAddKey(1);
        substitute();
        asm.branch(BEQ, ROUND_KEY, SP, done);
        mixAndAddKey(2);
        substitute();
        mixAndAddKey(3);
        substitute();
        asm.branch(BNE, ROUND_KEY, SP, nextCycle);
        asm.bind(done);
    }

    private void substitute() {
        asm.emit(ADDI, ROUND_KEY, ROUND_KEY, -keys.keyBytes());
        state.substitute();
    }

    private void mixAndAddKey(int round) {
        state.mixAndAddKey(FixslicedKeys.drift(round, schedule.encrypt()));
    }

    private void shiftOwedRows() {
        List<Block> batch = state.batch();
        asm.emit(LD, spare, SP, owedRows);
        Strands strands = new Strands(asm);
        for (int i = 0; i < batch.size(); i++) {
            Register low = batch.get(i).low();
            Register high = batch.get(i).high();
            Register difference = RegisterPool.SCRATCH.get(i);
            Strands.Strand strand = strands.add().then(XOR, difference, low, high).then(AND, difference, difference, spare);
            strand.then(XOR, low, low, difference).then(XOR, high, high, difference);
        }
        strands.emit(batch.size());
    }
}
