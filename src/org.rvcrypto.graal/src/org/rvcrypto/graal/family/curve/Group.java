// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jdk.graal.compiler.asm.Label;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.family.curve.field.FieldCode;
import org.rvcrypto.graal.family.curve.field.Sum.Variable;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * The scalar products of a curve, over the few steps that differ between curves. They leave their result in the sum, which the subclass
 * keeps beside an addend. No scalar and no point needs a case of its own, since both kinds of curve have complete addition formulas.
 *
 * @param <P> a point, as the build computes it for the tables
 */
abstract class Group<P> {
    /** The table of the base point has every second digit's multiples. */
    private static final int PASSES = 2;
    private static final Map<Object, long[]> BASE_TABLES = new ConcurrentHashMap<>();

    final FieldCode code;
    final Frame frame;
    final Windows windows;
    private final RISCV64MacroAssembler asm;
    private final int digits;
    private final int digit;
    private final int pass;

    Group(FieldCode code, int windowBits) {
        this.code = code;
        frame = code.frame;
        asm = frame.asm;
        windows = new Windows(frame, windowBits);
        digits = windows.digits(code.field.modulus().bitLength());
        digit = frame.word();
        pass = frame.word();
    }

    /** Of two that are not neutral, nor opposite. */
    abstract P sum(P left, P right);

    abstract P base();

    /** The first values of an addend, which {@link #addEntry} completes. Null stands for the neutral point. */
    abstract List<BigInteger> entry(P point);

    /** Its variables lie side by side. */
    abstract List<Variable> addend();

    abstract void setNeutral();

    /** Doubles the sum as often as a digit has bits. */
    abstract void shiftSum();

    /** Makes the sum the addend. */
    abstract void keepSum();

    /** Adds the addend, or takes it off if the last digit was negative. */
    abstract void addEntry(boolean isOfBase);

    /** The base point times the scalar at this offset of the frame. */
    final void multiplyBase(int scalar, boolean isSecret) {
        int rows = Math.ceilDiv(digits, PASSES);
        int longs = entry(null).size() * code.field.limbs();
        Label table = asm.constant(BASE_TABLES.computeIfAbsent(code.field, _ -> baseTable(rows)));
        setNeutral();
        frame.repeat(PASSES, pass, () -> {
            frame.repeat(rows, digit, () -> {
                windows.readDigit(scalar, memory -> memory.load(digit).shiftAndAdd(1, memory.load(pass)));
                frame.formula(memory -> memory.formula.set(A1, memory.load(digit)
                        .times(memory.formula.number((long) windows.entries() * longs * Long.BYTES)).plus(memory.formula.address(table))));
                addDigit(longs, isSecret, true);
            });
            frame.when(pass, 1, this::shiftSum);
        });
    }

    /** The same for the point that is the sum now. The table takes {@link #tableBytes} of the frame. */
    final void multiplySum(int scalar, int table, boolean isSecret) {
        int longs = addend().size() * code.field.limbs();
        keepSum();
        copyEntry(table, true);
        asm.emit(SD, ZERO, SP, windows.sign);
        setNeutral();
        frame.repeat(windows.entries(), digit, () -> {
            keepSum();
            frame.formula(memory -> {
                Term entry = memory.formula.number(windows.entries()).minus(memory.load(digit)).times(memory.formula.number(longs * Long.BYTES))
                        .plus(memory.formula.read(SP)).plus(memory.formula.number(table));
                IntStream.range(0, longs).forEach(i -> entry.store(SD, i * Long.BYTES, memory.load(addend().getFirst().offset + i * Long.BYTES)));
            });
            unlessZero(digit, () -> {
                copyEntry(table, false);
                addEntry(false);
            });
        });
        setNeutral();
        frame.repeat(digits, digit, () -> {
            windows.readDigit(scalar, memory -> memory.load(digit));
            frame.address(A1, table + longs * Long.BYTES);
            addDigit(longs, isSecret, false);
            unlessZero(digit, this::shiftSum);
        });
    }

    /** The point itself comes first, and then its multiples. */
    final int tableBytes() {
        return (1 + windows.entries()) * addend().size() * code.field.bytes();
    }

    /** Between the addend and this offset of the frame. */
    final void copyEntry(int place, boolean saves) {
        int own = addend().getFirst().offset;
        frame.formula(memory -> IntStream.range(0, addend().size() * code.field.limbs()).map(i -> i * Long.BYTES)
                .forEach(at -> memory.store((saves ? place : own) + at, memory.load((saves ? own : place) + at))));
    }

    /** From the table at a1. */
    private void addDigit(int longs, boolean isSecret, boolean isOfBase) {
        Runnable add = () -> {
            windows.lookUp(addend().getFirst().offset, longs, isSecret);
            addEntry(isOfBase);
        };
        if (isSecret) {
            add.run();
        } else {
            unlessZero(windows.size, add);
        }
    }

    private void unlessZero(int word, Runnable body) {
        Label skip = new Label();
        asm.emit(LD, T1, SP, word);
        asm.branch(BEQ, T1, ZERO, skip);
        body.run();
        asm.bind(skip);
    }

    private long[] baseTable(int rows) {
        LongStream.Builder limbs = LongStream.builder();
        P unit = base();
        for (int row = 0; row < rows; row++) {
            P multiple = null;
            for (int i = 0; i < windows.entries(); i++) {
                entry(multiple).forEach(value -> LongStream.of(code.field.represent(value)).forEach(limbs));
                multiple = multiple == null ? unit : sum(multiple, unit);
            }
            for (int i = 0; i < PASSES * windows.bits; i++) {
                unit = sum(unit, unit);
            }
        }
        return limbs.build().toArray();
    }
}
