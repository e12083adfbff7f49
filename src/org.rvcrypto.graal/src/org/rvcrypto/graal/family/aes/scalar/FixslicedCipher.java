// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.MemoryOp.LD;
import static org.rvcrypto.graal.asm.MemoryOp.SD;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.kernel.formula.Registers;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * AES on a {@link Slicing}, with no branch or address that depends on the blocks or on the key. The method is that of Adomnicai and Peyrin,
 * "Fixslicing AES-like ciphers" (TCHES 2021): ShiftRows is never done, and the mixing follows the drifting rows in a cycle of four rounds.
 * After 10 or 14 rounds two shifts are owed, which swap the odd rows between a block's halves; after 12, none.
 */
final class FixslicedCipher implements BlockCipher {
    private static final Register KEY = Schedule.KEY;

    private final RISCV64MacroAssembler asm;
    private final boolean encrypt;
    private final Slicing slicing;
    private final List<Block> batch;
    private final List<Register> words;
    private final FixslicedKeys keys;
    /** The frame above the keys. */
    private final int firstKey;
    private final int owedRows;
    private final ParkedRegisters parked;

    FixslicedCipher(RISCV64MacroAssembler asm, List<Register> ofTheMode, boolean encrypt, Slicing slicing) {
        this.asm = asm;
        this.encrypt = encrypt;
        this.slicing = slicing;
        batch = Block.from(BlockCipher.registersBeside(ofTheMode), slicing.blocks);
        words = batch.stream().flatMap(block -> Stream.of(block.low(), block.high())).toList();
        keys = new FixslicedKeys(asm, new Schedule(asm, encrypt), slicing, BlockCipher.registersBeside(ofTheMode));
        firstKey = keys.keyBytes() * (Schedule.MOST_ROUNDS + 1);
        owedRows = firstKey + Long.BYTES;
        parked = new ParkedRegisters(asm, ofTheMode, owedRows + Long.BYTES);
    }

    @Override
    public List<Block> batch() {
        return batch;
    }

    @Override
    public void open() {
        asm.add(SP, SP, -parked.frameBytes());
        Formula formula = new Formula(asm, Registers.SCRATCH);
        Term frame = formula.read(SP);
        Term count = formula.read(KEY).load(MemoryOp.LW, -Integer.BYTES);
        Term first = count.shiftLeft(Integer.numberOfTrailingZeros(keys.keyBytes() / 4)).plus(frame).plus(-keys.keyBytes());
        frame.store(SD, firstKey, first);
        // Bit 3 is set in 44 and 60, and clear in 52.
        frame.store(SD, owedRows, count.shiftLeft(60).shiftSigned(63).and(~Pair.stripes(8)));
        formula.set(keys.target(), first);
        formula.emit();
        keys.convert();
    }

    @Override
    public void apply() {
        parked.park();
        asm.emit(LD, KEY, SP, firstKey);
        step(halves -> plusKey(slicing.slice(halves), 0));
        Label entry = new Label();
        Label last = new Label();
        asm.jmp(entry);
        Label nextCycle = asm.here();
        round(0);
        asm.bind(entry);
        round(1);
        asm.branch(BranchOp.BEQ, KEY, SP, last);
        round(2);
        round(3);
        asm.branch(BranchOp.BNE, KEY, SP, nextCycle);
        asm.bind(last);
        step(state -> shiftOwedRows(slicing.unslice(plusKey(slicing.substitute(state, encrypt), 0))));
        parked.fetch();
    }

    @Override
    public void close() {
        asm.emit(LD, KEY, SP, firstKey);
        parked.wipe();
        keys.wipe(KEY);
        asm.add(SP, SP, parked.frameBytes());
    }

    /** The key pointer goes from the key of one even round to that of the next. The last of those is at sp. */
    private void round(int phase) {
        if (phase % 2 == 1) {
            asm.add(KEY, KEY, -2 * keys.keyBytes());
        }
        step(state -> plusKey(slicing.mix(slicing.substitute(state, encrypt), FixslicedKeys.drift(phase, encrypt), encrypt),
                phase % 2 * keys.keyBytes()));
    }

    private List<Term> plusKey(List<Term> state, int offset) {
        Term key = state.getFirst().formula().read(KEY);
        return IntStream.range(0, state.size()).mapToObj(i -> state.get(i).xor(key.load(LD, offset + i * Long.BYTES))).toList();
    }

    private List<Term> shiftOwedRows(List<Term> halves) {
        Term owed = halves.getFirst().formula().read(SP).load(LD, owedRows);
        List<Term> shifted = new ArrayList<>();
        for (int i = 0; i < halves.size(); i += 2) {
            Term difference = halves.get(i).xor(halves.get(i + 1)).and(owed);
            shifted.addAll(List.of(halves.get(i).xor(difference), halves.get(i + 1).xor(difference)));
        }
        return shifted;
    }

    private void step(UnaryOperator<List<Term>> change) {
        Formula formula = new Formula(asm);
        formula.read(KEY);
        formula.set(words, change.apply(formula.take(words)));
        formula.emit();
    }
}
