// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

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
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.formula.Formula;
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
    private static final Register KEY = RegisterPool.KEY;

    private final RISCV64MacroAssembler asm;
    private final Schedule schedule;
    private final ParkedRegisters parked;
    private final Block state;

    RowCipher(RISCV64MacroAssembler asm, RegisterPool registers, boolean encrypt) {
        this.asm = asm;
        schedule = new Schedule(asm, encrypt);
        parked = new ParkedRegisters(asm, registers.reserved(), PARKED);
        state = registers.takeBlock();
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
        step((formula, block) -> toNibbles(swapRows(block.exchange(32).exchange(16)).plus(roundKey(formula, formula.read(KEY), schedule.first()))));
        Label nextRound = asm.here();
        step((formula, nibbles) -> {
            Term key = formula.take(KEY);
            Halves mixed = mix(shiftedRows(substitute(nibbles)), formula);
            Halves sum = mixed.plus(roundKey(formula, key, schedule.first() + 16));
            formula.set(KEY, formula.apply(ADDI, key, 16));
            formula.set(T0, formula.load(LD, formula.read(SP), LOOP_END));
            return toNibbles(sum);
        });
        asm.branch(BranchOp.BNE, KEY, T0, nextRound);
        step((formula, nibbles) -> {
            Term key = formula.take(KEY);
            Halves shifted = join(formula, shiftedRows(substitute(nibbles)));
            Term start = formula.load(LD, formula.read(SP), SCHEDULE);
            formula.set(KEY, start);
            return swapRows(shifted.plus(schedule.encrypt() ? roundKey(formula, key, 16) : roundKey(formula, start, 0))).exchange(16).exchange(32);
        });
        parked.fetch();
    }

    @Override
    public void close() {
        parked.wipe();
        asm.emit(ADDI, SP, SP, parked.frameBytes());
    }

    private void step(BiFunction<Formula, Halves, Halves> change) {
        Formula formula = new Formula(asm, Kernel.USABLE);
        change.apply(formula, Halves.take(formula, state)).putInto(state);
        formula.emit();
    }

    /** Between this cipher's order of the rows and that of memory, which is the reverse. */
    private static Halves swapRows(Halves rows) {
        ByteLanes lanes = new ByteLanes(rows.formula());
        return new Halves(rows.formula(), rows.high(), rows.low()).map(half -> lanes.rotateFields(half, 16, 8));
    }

    private static Halves roundKey(Formula formula, Term key, int offset) {
        List<Term> columns = IntStream.range(0, 4).mapToObj(column -> formula.load(LWU, key, offset + 4 * column)).toList();
        return new Halves(formula, formula.shiftAndAdd(columns.get(2), 32, columns.get(0)), formula.shiftAndAdd(columns.get(3), 32, columns.get(1)))
                .exchange(16);
    }

    private Halves toNibbles(Halves rows) {
        return (schedule.encrypt() ? rows : plusAffineConstant(rows)).exchange(4);
    }

    private Halves substitute(Halves nibbles) {
        Halves rows = nibbles.substituteNibbles(schedule.encrypt()).exchange(4);
        return schedule.encrypt() ? plusAffineConstant(rows) : rows;
    }

    private static Halves plusAffineConstant(Halves rows) {
        Term constant = rows.formula().constant(AesField.AFFINE_CONSTANT * ByteLanes.EVERY_BYTE);
        return rows.plus(new Halves(rows.formula(), constant, constant));
    }

    /** Each row alone in its bytes, after ShiftRows or its inverse. */
    private List<Term> shiftedRows(Halves rows) {
        Formula formula = rows.formula();
        Halves odd = rows.map(half -> formula.and(half, BitPlanes.stripes(8)));
        Halves even = rows.plus(odd);
        List<Term> apart = List.of(even.high(), odd.high(), even.low(), odd.low());
        return IntStream.range(0, 4).mapToObj(row -> formula.rotateRight(apart.get(row), (schedule.encrypt() ? 16 : -16) * row)).toList();
    }

    private static Halves join(Formula formula, List<Term> rows) {
        return new Halves(formula, formula.or(rows.get(2), rows.get(3)), formula.or(rows.get(0), rows.get(1)));
    }

    /**
     * Let R fetch the byte below, so that R^2 swaps the halves, and let c = a + Ra. MixColumns(a) is m = Ra + 2c + R^2 c, and its inverse is
     * m + 4 (m + R^2 m).
     */
    private Halves mix(List<Term> rows, Formula formula) {
        ByteLanes lanes = new ByteLanes(formula);
        Halves below = join(formula, IntStream.range(0, 4)
                .mapToObj(row -> row % 2 == 0 ? formula.shiftLeft(rows.get(row + 1), 8) : formula.shiftRight(rows.get((row + 1) % 4), 8)).toList());
        Halves sums = join(formula, rows).plus(below);
        Halves mixed = below.plus(new Halves(formula, sums.high(), sums.low())).plus(sums.map(lanes::twice));
        if (schedule.encrypt()) {
            return mixed;
        }
        Term correction = lanes.fourTimes(formula.xor(mixed.low(), mixed.high()));
        return mixed.plus(new Halves(formula, correction, correction));
    }
}
