// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.aes.SboxCircuit;

/**
 * Four blocks at once, bitsliced, with no branch or address that depends on them or on the key. The method is that of Adomnicai and
 * Peyrin, "Fixslicing AES-like ciphers" (TCHES 2021): ShiftRows is never done, and the mixing follows the drifting rows in a cycle of four
 * rounds. After 10 or 14 rounds two shifts are owed, which swap the odd rows between a block's halves; after 12, none.
 *
 * <p>The S-box needs every register but the key pointer, so the mode's registers wait on the stack.
 */
final class FixslicedCipher implements BlockCipher {
    /** The frame above the keys. */
    private static final int FIRST_KEY = FixslicedKeys.MOST_BYTES;
    private static final int OWED_ROWS = FIRST_KEY + 8;
    private static final int SAVED = OWED_ROWS + 8;

    private static final Register ROUND_KEY = RegisterPool.KEY;

    private final RISCV64MacroAssembler asm;
    private final Schedule schedule;
    private final List<Register> saved;
    private final int frame;
    private final List<Block> batch;
    private final Register spare;
    private final BitPlanes slicer;
    private final List<Register> planes;
    private final FixslicedKeys keys;
    private final SboxCircuit<Register> sbox;
    /** The registers that hold neither the planes nor the S-box's results. */
    private final List<Register> work = new ArrayList<>(Kernel.USABLE);

    FixslicedCipher(RISCV64MacroAssembler asm, RegisterPool registers, boolean encrypt) {
        this.asm = asm;
        schedule = new Schedule(asm, encrypt);
        saved = registers.reserved();
        frame = SAVED + 16 * Math.ceilDiv(saved.size(), 2);
        batch = registers.takeBlocks(4);
        spare = registers.take();
        slicer = new BitPlanes(asm, batch, spare);
        planes = slicer.planes();
        keys = new FixslicedKeys(asm, schedule, planes);
        work.remove(ROUND_KEY);
        work.removeAll(planes);
        sbox = new SboxCircuit<>(encrypt, planes, work);
        work.removeAll(sbox.outputs());
    }

    @Override
    public List<Block> batch() {
        return batch;
    }

    @Override
    public void open() {
        Register words = T0;
        schedule.loadWordCount(words);
        asm.emit(ADDI, SP, SP, -frame);
        asm.emit(SLLI, spare, words, 4);
        asm.emit(ADD, spare, spare, SP);
        asm.emit(ADDI, spare, spare, -FixslicedKeys.KEY_BYTES);
        asm.emit(SD, spare, SP, FIRST_KEY);
        // Bit 3 is set in 44 and 60, and clear in 52.
        asm.emit(SLLI, words, words, 60);
        asm.emit(SRAI, words, words, 63);
        asm.load(LD, T1, asm.constant(~BitPlanes.stripes(8)));
        asm.emit(AND, T1, T1, words);
        asm.emit(SD, T1, SP, OWED_ROWS);
        keys.convert(spare);
    }

    @Override
    public void apply() {
        forEachSaved((register, offset) -> asm.emit(SD, register, SP, offset));
        asm.emit(LD, ROUND_KEY, SP, FIRST_KEY);
        slicer.slice();
        rounds();
        forEachSaved((register, offset) -> asm.emit(LD, register, SP, offset));
        slicer.unslice();
        shiftOwedRows();
    }

    @Override
    public void close() {
        asm.emit(LD, spare, SP, FIRST_KEY);
        forEachSaved((register, offset) -> asm.emit(SD, ZERO, SP, offset));
        keys.wipe(spare);
        asm.emit(ADDI, SP, SP, frame);
    }

    private void rounds() {
        Label entry = new Label();
        Label lastKey = new Label();
        asm.jmp(entry);
        Label nextCycle = asm.here();
        mix(0);
        asm.bind(entry);
        throughOddRound(1);
        asm.branch(BEQ, ROUND_KEY, SP, lastKey);
        mix(2);
        throughOddRound(3);
        asm.branch(BNE, ROUND_KEY, SP, nextCycle);
        asm.bind(lastKey);
        addKey(sbox.outputs());
    }

    /** From the key before an odd round to the S-box of the next one, which may be the last. */
    private void throughOddRound(int round) {
        addKey(planes);
        substitute();
        mix(round);
        addKey(planes);
        substitute();
    }

    private void substitute() {
        asm.emit(ADDI, ROUND_KEY, ROUND_KEY, -FixslicedKeys.KEY_BYTES);
        sbox.gates().forEach(gate -> asm.emit(gate.op(), gate.result(), gate.left(), gate.right()));
    }

    private void mix(int round) {
        new FixslicedMixing(asm, sbox.outputs(), planes, work).emit(schedule.encrypt(), FixslicedKeys.drift(round, schedule.encrypt()));
    }

    private void addKey(List<Register> source) {
        Strands strands = new Strands(asm);
        for (int plane = 0; plane < 8; plane++) {
            Register key = work.get(plane % 4);
            strands.add().then(LD, key, ROUND_KEY, 8 * plane).until(4).then(XOR, planes.get(plane), source.get(plane), key);
        }
        strands.emit(4);
    }

    private void shiftOwedRows() {
        asm.emit(LD, spare, SP, OWED_ROWS);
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

    private void forEachSaved(ObjIntConsumer<Register> code) {
        for (int i = 0; i < saved.size(); i++) {
            code.accept(saved.get(i), SAVED + 8 * i);
        }
    }
}
