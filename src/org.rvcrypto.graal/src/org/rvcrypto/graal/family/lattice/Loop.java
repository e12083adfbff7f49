// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.lattice;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.formula.Formula;
import org.rvcrypto.graal.kernel.formula.Region;
import org.rvcrypto.graal.kernel.formula.Term;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Writes a loop over {@link Group}s, in integer registers or, with V, in vectors. Its operands' addresses are in a0 and the next. It leaves t0
 * alone. On vectors it rounds the count of groups up to a power of two.
 */
final class Loop {
    /**
     * @param unrolled how many groups a pass takes without vectors
     * @param hasManyValues whether a formula needs more than 16 vectors
     * @param strides for each operand, the ints from one group to the next
     */
    record Shape(int groups, int unrolled, boolean hasManyValues, int... strides) {
    }

    private static final Register TABLE = A5;
    private static final Register END = A6;
    private static final Register LANES = A7;

    final boolean isVector;

    private final RISCV64MacroAssembler asm;
    private final Shape shape;
    private final int groups;
    private final Formula formula;
    private final Map<Register, Region> regions = new HashMap<>();
    private final Map<Long, Term> numbers = new HashMap<>();
    /** Each has a constant for every group. */
    private final List<long[]> rows = new ArrayList<>();

    private Loop(RISCV64MacroAssembler asm, Shape shape) {
        this.asm = asm;
        this.shape = shape;
        isVector = asm.has(Extension.V);
        groups = isVector ? Integer.highestOneBit(2 * shape.groups - 1) : shape.groups;
        formula = new Formula(asm, Stream.concat(Frame.BESIDE_THE_LINK.stream(), IntStream.range(0, isVector ? 32 : 0)
                .filter(number -> shape.hasManyValues || number % 2 == 0).mapToObj(VectorRegister.V0::plus)).toList());
    }

    static void emit(RISCV64MacroAssembler asm, int q, Shape shape, Consumer<Group> body) {
        Loop loop = new Loop(asm, shape);
        IntStream.range(0, loop.isVector ? 1 : shape.unrolled).forEach(index -> body.accept(new Group(loop, index, q)));
        loop.emit();
    }

    Term load(MemoryOp op, int operand, int group, int element) {
        Region region = region(ARGUMENTS.get(operand));
        int offset = offset(operand, group, element);
        return isVector ? region.address(offset).lookUpLanes(stride(operand)) : region.lookUp(op, offset);
    }

    void store(int operand, int group, int element, Term value) {
        Region region = region(ARGUMENTS.get(operand));
        if (isVector) {
            region.address(offset(operand, group, element)).storeLanes(stride(operand), value);
        } else {
            region.store(SW, offset(operand, group, element), value);
        }
    }

    Term number(long value) {
        return numbers.computeIfAbsent(value, _ -> value == (int) value ? formula.number(value) : formula.constant(value));
    }

    /** Loaded anew for each call. */
    Term constant(int group, IntToLongFunction ofGroup) {
        long[] row = IntStream.range(0, groups).mapToLong(ofGroup).toArray();
        if (isVector && LongStream.of(row).distinct().count() == 1) {
            return formula.number(row[0]);
        }
        if (rows.stream().noneMatch(known -> Arrays.equals(known, row))) {
            rows.add(row);
        }
        int place = IntStream.range(0, rows.size()).filter(i -> Arrays.equals(rows.get(i), row)).findFirst().orElseThrow() * groups + group;
        return isVector ? region(TABLE).address(place * Integer.BYTES).lookUpLanes(null) : region(TABLE).lookUp(LD, place * Long.BYTES);
    }

    private void emit() {
        if (!rows.isEmpty()) {
            long[] all = rows.stream().flatMapToLong(LongStream::of).toArray();
            asm.la(TABLE, isVector ? asm.constant(LongStream.of(all).mapToInt(each -> (int) each).toArray()) : asm.constant(all));
            advance(TABLE, isVector ? Integer.BYTES : Long.BYTES);
        }
        IntStream.range(0, shape.strides.length).forEach(operand -> advance(ARGUMENTS.get(operand), shape.strides[operand] * Integer.BYTES));
        formula.read(END);
        asm.li(END, (long) groups * shape.strides[0] * Integer.BYTES);
        asm.emit(ADD, END, END, A0);
        if (isVector) {
            asm.li(LANES, groups);
            asm.vsetvli(LANES, LANES, VectorType.of(Sew.E32, shape.hasManyValues ? Lmul.M1 : Lmul.M2));
        }
        Label again = asm.here();
        formula.emit();
        asm.branch(BNE, A0, END, again);
    }

    private void advance(Register pointer, int bytes) {
        Term address = formula.take(pointer);
        if (!isVector) {
            formula.set(pointer, address.plus(bytes * shape.unrolled));
        } else if (Integer.bitCount(bytes) == 1) {
            formula.set(pointer, formula.read(LANES).shiftAndAdd(Integer.numberOfTrailingZeros(bytes), address));
        } else {
            formula.set(pointer, formula.read(LANES).times(number(bytes)).plus(address));
        }
    }

    private Region region(Register pointer) {
        return regions.computeIfAbsent(pointer, _ -> new Region(formula.take(pointer)));
    }

    private int offset(int operand, int group, int element) {
        return (group * shape.strides[operand] + element) * Integer.BYTES;
    }

    private Term stride(int operand) {
        return shape.strides[operand] == 1 ? null : number(shape.strides[operand] * Integer.BYTES);
    }
}
