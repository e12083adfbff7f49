// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.bignum;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.family.bignum.runtime.PowerWork;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Registers;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * The inner loops of a long product. A strip holds one block of a number in registers, and adds its product with a stream of limbs to columns
 * in memory. It takes the block's address in a0, the stream's in a1, and the columns' in a2, and writes every register.
 *
 * <p>A column sums whole products modulo 2^64, and beside that their parts above the limb. Taking the second sum off the first leaves the exact
 * rest, so nothing is carried from one product to the next. A column is stored below 19 times a limb's limit, or 31 times at a strip's top.
 */
final class Strips {
    static final int BLOCK_BYTES = PowerWork.BLOCK_LIMBS * Long.BYTES;

    private static final int BLOCK = PowerWork.BLOCK_LIMBS;
    private static final int BITS = PowerWork.LIMB_BITS;
    private static final int SPARE = Long.SIZE - BITS;
    private static final Register HELD = A0;
    private static final Register STREAM = A1;
    private static final Register COLUMNS = A2;

    private record Column(Term low, Term high) {
        Column plus(Term left, Term shiftedLeft, Term right) {
            return new Column(low.plus(left.times(right)), high.plus(shiftedLeft.apply(MULHU, right)));
        }

        Term rest() {
            return low.minus(high.shiftLeft(BITS));
        }
    }

    /** The word of the frame that says where the stream ends, which is one or more whole blocks on. */
    final int streamEnd;
    /** The one that has {@link PowerWork#INVERSE}. */
    final int inverse;

    private final RISCV64MacroAssembler asm;
    private final Registers registers = new Registers(List.of(HELD, STREAM, COLUMNS));
    private final List<Register> heldHomes = registers.take(BLOCK);
    private final List<Register> lowHomes = registers.take(BLOCK - 1);
    private final List<Register> highHomes = registers.take(BLOCK - 1);

    private Formula formula;
    private List<Term> held;
    /** Those that the next row adds to, but its last. */
    private List<Column> open;

    Strips(Frame frame) {
        asm = frame.asm;
        streamEnd = frame.word();
        inverse = frame.word();
    }

    /** @param doubled whether each product counts twice, as in a square */
    void multiply(boolean doubled) {
        begin();
        held = held.stream().map(limb -> limb.shiftLeft(doubled ? 1 : 0)).toList();
        formula.read(STREAM);
        stream();
    }

    /** With the modulus as the block and as the stream. Adds the multiple of it that clears a block of columns, and leaves those zero. */
    void reduce() {
        begin();
        Term columns = formula.read(COLUMNS);
        for (int i = 0; i < BLOCK; i++) {
            Term shifted = open.getFirst().low.times(formula.read(SP).lookUp(LD, inverse));
            Term digit = shifted.shiftRight(SPARE);
            columns.store(SD, i * Long.BYTES, digit);
            Column cleared = row(digit, columns, i);
            carry(cleared.high.plus(cleared.rest().shiftRight(BITS)));
        }
        held = IntStream.range(0, BLOCK).mapToObj(i -> columns.load(LD, i * Long.BYTES)).toList();
        Term zero = formula.number(0);
        IntStream.range(0, BLOCK).forEach(i -> columns.store(SD, i * Long.BYTES, zero));
        advance();
        stream();
    }

    /** The square of the block alone, into two blocks of columns that are zero. */
    void squareBlock() {
        formula = new Formula(asm, Frame.BESIDE_THE_LINK);
        List<Term> limbs = block();
        List<Term> shifted = limbs.stream().map(limb -> limb.shiftLeft(SPARE)).toList();
        List<Term> doubled = IntStream.range(0, BLOCK).mapToObj(i -> limbs.get(i).shiftLeft(Math.min(i, 1))).toList();
        Term carry = null;
        for (int place = 0; place < 2 * BLOCK - 1; place++) {
            Column sum = null;
            for (int i = Math.max(0, place - BLOCK + 1); 2 * i <= place; i++) {
                Term right = (2 * i == place ? limbs : doubled).get(place - i);
                sum = sum == null ? new Column(limbs.get(i).times(right), shifted.get(i).apply(MULHU, right))
                        : sum.plus(limbs.get(i), shifted.get(i), right);
            }
            formula.read(COLUMNS).store(SD, place * Long.BYTES, carry == null ? sum.rest() : sum.rest().plus(carry));
            carry = sum.high;
        }
        formula.read(COLUMNS).store(SD, (2 * BLOCK - 1) * Long.BYTES, carry);
        formula.emit();
    }

    private void begin() {
        formula = new Formula(asm);
        held = block();
        open = new ArrayList<>(IntStream.range(0, BLOCK - 1).mapToObj(i -> column(formula.read(COLUMNS), i)).toList());
    }

    private List<Term> block() {
        Term address = formula.take(HELD);
        return IntStream.range(0, BLOCK).mapToObj(i -> address.lookUp(LD, i * Long.BYTES)).toList();
    }

    private void stream() {
        end();
        Label again = asm.here();
        resume();
        for (int i = 0; i < BLOCK; i++) {
            retire(i, row(formula.read(STREAM).lookUp(LD, i * Long.BYTES), formula.read(COLUMNS), i));
        }
        advance();
        end();
        asm.emit(LD, HELD, SP, streamEnd);
        asm.branch(BNE, STREAM, HELD, again);
        resume();
        open.add(new Column(formula.read(COLUMNS).load(LD, (BLOCK - 1) * Long.BYTES), null));
        IntStream.range(0, BLOCK - 1).forEach(i -> retire(i, open.removeFirst()));
        formula.read(COLUMNS).store(SD, (BLOCK - 1) * Long.BYTES, open.getFirst().low);
        formula.emit();
    }

    /** Returns the column that it completes. The limb is shifted in its own register, between the two halves. */
    private Column row(Term limb, Term columns, int index) {
        open.add(column(columns, index + BLOCK - 1));
        List<Term> lows = IntStream.range(0, BLOCK).mapToObj(i -> open.get(i).low.plus(limb.times(held.get(i)))).toList();
        Term shifted = limb.shiftLeft(SPARE);
        IntStream.range(0, BLOCK).forEach(i -> open.set(i, new Column(lows.get(i), open.get(i).high.plus(shifted.apply(MULHU, held.get(i))))));
        return open.removeFirst();
    }

    private static Column column(Term columns, int index) {
        Term sum = columns.load(LD, index * Long.BYTES);
        return new Column(sum, sum.shiftRight(BITS));
    }

    private void retire(int index, Column column) {
        formula.read(COLUMNS).store(SD, index * Long.BYTES, column.rest());
        carry(column.high);
    }

    private void carry(Term value) {
        open.set(0, new Column(open.getFirst().low.plus(value), open.getFirst().high));
    }

    private void advance() {
        List.of(STREAM, COLUMNS).forEach(pointer -> formula.set(pointer, formula.take(pointer).plus(BLOCK_BYTES)));
    }

    private void resume() {
        formula = new Formula(asm);
        held = formula.take(heldHomes);
        open = new ArrayList<>(IntStream.range(0, BLOCK - 1).mapToObj(i -> new Column(formula.take(lowHomes.get(i)),
                formula.take(highHomes.get(i)))).toList());
    }

    private void end() {
        formula.set(heldHomes, held);
        formula.set(lowHomes, open.stream().map(Column::low).toList());
        formula.set(highHomes, open.stream().map(Column::high).toList());
        formula.emit();
    }
}
