// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.scalar;

import static org.rvcrypto.graal.asm.Abi.SP;
import static org.rvcrypto.graal.asm.Abi.T0;
import static org.rvcrypto.graal.asm.ImmediateOp.ADDI;
import static org.rvcrypto.graal.asm.MemoryOp.LD;
import static org.rvcrypto.graal.asm.MemoryOp.LWU;
import static org.rvcrypto.graal.asm.MemoryOp.SD;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Pair;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * One block in constant time, straight from the JDK's schedule, for calls too short to repay the conversion of its keys.
 *
 * <p>Column c lies in bits 16 c and up of both halves. The high half has rows 0 and 1, the low half rows 2 and 3, and the even row is the upper
 * byte. One exchange brings the JDK's big-endian key words into that form, and another the state into nibbles for the S-box.
 */
final class RowCipher implements BlockCipher {
    private static final int SCHEDULE = 0;
    private static final int LOOP_END = 8;
    private static final int PARKED = 16;
    private static final Register KEY = Schedule.KEY;

    private final RISCV64MacroAssembler asm;
    private final Schedule schedule;
    private final ParkedRegisters parked;
    private final Block state;

    RowCipher(RISCV64MacroAssembler asm, List<Register> ofTheMode, boolean encrypt) {
        this.asm = asm;
        schedule = new Schedule(asm, encrypt);
        parked = new ParkedRegisters(asm, ofTheMode, PARKED);
        state = Block.from(BlockCipher.registersBeside(ofTheMode));
    }

    @Override
    public List<Block> batch() {
        return List.of(state);
    }

    @Override
    public void open() {
        schedule.loadWordCount(T0);
        asm.emit(ADDI, SP, SP, -parked.frameBytes());
        schedule.findEnd(T0, T0);
        asm.emit(SD, KEY, SP, SCHEDULE);
        asm.emit(ADDI, T0, T0, schedule.fromEnd(1) - schedule.first());
        asm.emit(SD, T0, SP, LOOP_END);
    }

    @Override
    public void apply() {
        parked.park();
        step((formula, block) -> toNibbles(swapRows(block.exchange(32).exchange(16)).xor(roundKey(formula.read(KEY), schedule.first()))));
        Label nextRound = asm.here();
        step((formula, nibbles) -> {
            Term key = formula.take(KEY);
            Pair sum = mix(shiftedRows(substitute(nibbles))).xor(roundKey(key, schedule.first() + 16));
            formula.set(List.of(KEY, T0), List.of(key.plus(16), formula.read(SP).load(LD, LOOP_END)));
            return toNibbles(sum);
        });
        asm.branch(BranchOp.BNE, KEY, T0, nextRound);
        step((formula, nibbles) -> {
            Term key = formula.take(KEY);
            Pair shifted = join(shiftedRows(substitute(nibbles)));
            Term start = formula.read(SP).load(LD, SCHEDULE);
            formula.set(KEY, start);
            return swapRows(shifted.xor(schedule.encrypt() ? roundKey(key, 16) : roundKey(start, 0))).exchange(16).exchange(32);
        });
        parked.fetch();
    }

    @Override
    public void close() {
        parked.wipe();
        asm.emit(ADDI, SP, SP, parked.frameBytes());
    }

    private void step(BiFunction<Formula, Pair, Pair> change) {
        Formula formula = new Formula(asm);
        state.set(change.apply(formula, state.in(formula)));
        formula.emit();
    }

    /** Between this cipher's order of the rows and that of memory, which is the reverse. */
    private static Pair swapRows(Pair rows) {
        return rows.swapped().map(half -> ByteLanes.rotateFields(half, 16, 8));
    }

    private static Pair roundKey(Term key, int offset) {
        List<Term> columns = IntStream.range(0, 4).mapToObj(column -> key.load(LWU, offset + 4 * column)).toList();
        return new Pair(columns.get(2).shiftAndAdd(32, columns.get(0)), columns.get(3).shiftAndAdd(32, columns.get(1))).exchange(16);
    }

    private Pair toNibbles(Pair rows) {
        return (schedule.encrypt() ? rows : plusAffineConstant(rows)).exchange(4);
    }

    private Pair substitute(Pair nibbles) {
        Pair rows = ByteLanes.substituteNibbles(nibbles, schedule.encrypt()).exchange(4);
        return schedule.encrypt() ? plusAffineConstant(rows) : rows;
    }

    private static Pair plusAffineConstant(Pair rows) {
        return rows.map(half -> half.xor(half.formula().constant(ByteLanes.AFFINE_CONSTANTS)));
    }

    /** Each row alone in its bytes, after ShiftRows or its inverse. */
    private List<Term> shiftedRows(Pair rows) {
        Pair odd = rows.map(half -> half.and(Pair.stripes(8)));
        Pair even = rows.xor(odd);
        List<Term> apart = List.of(even.high(), odd.high(), even.low(), odd.low());
        return IntStream.range(0, 4).mapToObj(row -> apart.get(row).rotateRight(Long.SIZE, (schedule.encrypt() ? 16 : -16) * row)).toList();
    }

    private static Pair join(List<Term> rows) {
        return new Pair(rows.get(2).or(rows.get(3)), rows.get(0).or(rows.get(1)));
    }

    /**
     * Let R fetch the byte below, so that R^2 swaps the halves, and let c = a + Ra. MixColumns(a) is m = Ra + 2c + R^2 c, and its inverse is
     * m + 4 (m + R^2 m).
     */
    private Pair mix(List<Term> rows) {
        Pair below = join(IntStream.range(0, 4).mapToObj(row -> row % 2 == 0 ? rows.get(row + 1).shiftLeft(8) : rows.get((row + 1) % 4).shiftRight(8))
                .toList());
        Pair c = join(rows).xor(below);
        Pair mixed = below.xor(c.swapped()).xor(c.map(ByteLanes::twice));
        if (schedule.encrypt()) {
            return mixed;
        }
        Term correction = ByteLanes.fourTimes(mixed.low().xor(mixed.high()));
        return mixed.map(correction::xor);
    }
}
