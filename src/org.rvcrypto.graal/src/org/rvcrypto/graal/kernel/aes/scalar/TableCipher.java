// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.ArrayList;
import java.util.List;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.isa.Extension;

/**
 * One block by table look-ups, which leak through the cache what the JDK's own do: four tables of 1 KiB, and the S-box in the last round.
 *
 * <p>Between rounds the state is four big-endian columns, like the key words. The first round picks its bytes from the block as it is,
 * and the last one puts them straight into place, so the data is never swapped: the two outer round keys are, once, onto the stack.
 */
final class TableCipher implements BlockCipher {
    /** Where a byte of the state starts. */
    private record Place(Register register, int bit) {
    }

    private interface Layout {
        Place find(int row, int column);
    }

    private static final int FIRST_KEY = 0;
    private static final int LAST_KEY = 16;
    private static final int FRAME = 32;
    /** The table register points at the middle, from where an offset reaches all four. */
    private static final int MIDDLE = 2048;
    private static final int MOST_LANES = 7;

    private final RISCV64MacroAssembler asm;
    private final Schedule schedule;
    private final byte[] sbox;
    /** The columns after an odd and an even number of rounds. */
    private final List<Register> odd;
    private final List<Register> even;
    private final Block block;
    private final Register tables;
    private final Register roundKey;
    private final Register lastButOneKey;
    /** One for each look-up in flight. */
    private final List<Register> lanes = new ArrayList<>(RegisterPool.SCRATCH);

    TableCipher(RISCV64MacroAssembler asm, RegisterPool registers, boolean encrypt) {
        this.asm = asm;
        schedule = new Schedule(asm, encrypt);
        sbox = AesField.sbox(encrypt);
        odd = registers.take(4);
        even = registers.take(4);
        block = new Block(even.get(0), even.get(1));
        tables = registers.take();
        roundKey = registers.take();
        lastButOneKey = registers.take();
        lanes.addAll(registers.take(Math.min(registers.remaining(), MOST_LANES - lanes.size())));
    }

    @Override
    public List<Block> batch() {
        return List.of(block);
    }

    @Override
    public void open() {
        Register end = lastButOneKey;
        schedule.loadWordCount(end);
        asm.emit(ADDI, SP, SP, -FRAME);
        asm.la(tables, asm.constant(AesField.roundTables(sbox, schedule.encrypt())));
        asm.emit(ADDI, tables, tables, MIDDLE / 2);
        asm.emit(ADDI, tables, tables, MIDDLE / 2);
        schedule.findEnd(end, end);
        schedule.loadFirst(block);
        Access.LONGS.store(asm, block, SP, FIRST_KEY);
        schedule.loadFromEnd(block, end, 0);
        Access.LONGS.store(asm, block, SP, LAST_KEY);
        asm.emit(ADDI, lastButOneKey, end, schedule.fromEnd(1));
    }

    @Override
    public void apply() {
        asm.emit(ADDI, roundKey, RegisterPool.KEY, schedule.first() + 16);
        Access.LONGS.xor(asm, block, SP, FIRST_KEY);
        round(odd, this::inBlock, 0);
        Label twoMore = asm.here();
        round(even, inColumns(odd), 16);
        asm.emit(ADDI, roundKey, roundKey, 32);
        round(odd, inColumns(even), 0);
        asm.branch(BNE, roundKey, lastButOneKey, twoMore);
        lastRound();
    }

    @Override
    public void close() {
        for (int offset = 0; offset < FRAME; offset += 8) {
            asm.emit(SD, ZERO, SP, offset);
        }
        asm.emit(ADDI, SP, SP, FRAME);
    }

    private Place inBlock(int row, int column) {
        return new Place(block.half(column / 2), column % 2 * 32 + 8 * row);
    }

    private static Layout inColumns(List<Register> columns) {
        return (row, column) -> new Place(columns.get(column), 24 - 8 * row);
    }

    private void round(List<Register> target, Layout source, int keyOffset) {
        for (int column = 0; column < 4; column++) {
            asm.emit(LW, target.get(column), roundKey, keyOffset + 4 * column);
        }
        Strands strands = new Strands(asm);
        for (int i = 0; i < 16; i++) {
            int from = i / 4;
            int to = i % 4;
            int row = rowMoving(from, to);
            Register lane = lanes.get(i % lanes.size());
            Strands.Strand strand = strands.add();
            locateWord(strand, lane, source.find(row, from));
            strand.until((lanes.size() + 3) / 2).then(LW, lane, lane, 1024 * row - MIDDLE);
            strand.until(lanes.size()).then(XOR, target.get(to), target.get(to), lane);
        }
        strands.emit(lanes.size());
    }

    private void lastRound() {
        Register box = roundKey;
        List<Register> wider = new ArrayList<>(lanes);
        wider.addAll(even.subList(2, 4));
        asm.la(box, asm.constant(sbox));
        Access.LONGS.load(asm, block, SP, LAST_KEY);
        Strands strands = new Strands(asm);
        for (int i = 0; i < 16; i++) {
            int from = i / 4;
            int to = i % 4;
            int row = rowMoving(from, to);
            Place place = inBlock(row, to);
            Register lane = wider.get(i % wider.size());
            Strands.Strand strand = strands.add();
            extract(strand, lane, inColumns(odd).find(row, from));
            strand.then(ADD, lane, lane, box).until(4).then(LBU, lane, lane, 0).until(6);
            if (place.bit() > 0) {
                strand.then(SLLI, lane, lane, place.bit());
            }
            strand.then(XOR, place.register(), place.register(), lane);
        }
        strands.emit(wider.size());
    }

    /** The row in which ShiftRows, or its inverse, takes a byte from one column to another. */
    private int rowMoving(int from, int to) {
        return (schedule.encrypt() ? from - to : to - from) & 3;
    }

    private void locateWord(Strands.Strand strand, Register address, Place place) {
        if (asm.has(Extension.ZBA)) {
            extract(strand, address, place);
            strand.then(SH2ADD, address, address, tables);
        } else {
            strand.then(place.bit() == 0 ? SLLI : SRLI, address, place.register(), Math.abs(place.bit() - 2));
            strand.then(ANDI, address, address, 0xff << 2).then(ADD, address, address, tables);
        }
    }

    private static void extract(Strands.Strand strand, Register index, Place place) {
        Register source = place.register();
        int bit = place.bit();
        switch (bit) {
            case 0 -> strand.then(ANDI, index, source, 0xff);
            case 24 -> strand.then(SRLIW, index, source, bit);
            case 56 -> strand.then(SRLI, index, source, bit);
            default -> strand.then(SRLI, index, source, bit).then(ANDI, index, index, 0xff);
        }
        strand.until(2);
    }
}
