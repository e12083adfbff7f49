// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve.field;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rvcrypto.graal.asm.AssemblerException;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.family.curve.field.Sum.Variable;
import org.rvcrypto.graal.kernel.Frame;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * Writes arithmetic in one field, on variables in a {@link Frame}. It follows the bounds of every sum, and puts a carry in wherever one would
 * break the contract of a {@link Primitive}. No branch and no address depends on a value.
 */
public final class FieldCode {
    /** What its frame needs. */
    public static final int SPILLS = 16;
    public static final int WORDS = 32;

    private static final int TEMPORARIES = 21;

    public final Field field;
    public final Frame frame;
    private final RISCV64MacroAssembler asm;
    /** Two places for the operands of a product, and then the temporaries. */
    private final int scratch;
    private final int squaresLeft;
    private int temporariesUsed;

    public FieldCode(Field field, Frame frame) {
        this(field, frame, frame.reserve((2 + TEMPORARIES) * field.bytes()), frame.word());
    }

    private FieldCode(Field field, Frame frame, int scratch, int squaresLeft) {
        this.field = field;
        this.frame = frame;
        this.asm = frame.asm;
        this.scratch = scratch;
        this.squaresLeft = squaresLeft;
    }

    /** For a field with as many limbs. The two share their temporaries. */
    public FieldCode in(Field other) {
        return new FieldCode(other, frame, scratch, squaresLeft);
    }

    public Variable variable() {
        return variables(1, 0, 1).getFirst();
    }

    /** Side by side. Each may hold a sum of so many reduced numbers, less so many others. */
    public List<Variable> variables(int count, int subtracted, int added) {
        Bounds bounds = field.reduced().times(added).plus(field.reduced().times(-subtracted));
        return Stream.generate(() -> new Variable(frame.reserve(field.bytes()), bounds)).limit(count).toList();
    }

    /** The temporaries that the code makes end with it. It must call no other such code while it needs any. */
    public void step(Runnable code) {
        int before = temporariesUsed;
        code.run();
        temporariesUsed = before;
    }

    /** The same as a subroutine, which gets its code from the first call with this key. */
    public void call(Object key, Runnable code) {
        frame.call(List.of(field, key), () -> step(code));
    }

    public Variable product(Sum left, Sum right) {
        return multiply(temporary(field.reduced()), left, right);
    }

    public Variable square(Sum value) {
        return product(value, value);
    }

    /** Returns the target. */
    public Variable multiply(Variable target, Sum left, Sum right) {
        List<Variable> factors = factors(left == right ? List.of(left) : List.of(left, right), this::operand);
        return apply(left == right ? Primitive.Kind.SQUARE : Primitive.Kind.MULTIPLY, 0, target, factors);
    }

    public Variable scaled(Sum value, int factor) {
        return apply(Primitive.Kind.SCALE, factor, temporary(field.reduced()), factors(List.of(value), this::operand));
    }

    /** Works sums out in one pass, for use as factors. */
    public List<Variable> hold(Sum... sums) {
        return factors(List.of(sums), _ -> temporary(field.anySum()).offset);
    }

    /** All sums are read before any target is written. */
    public void set(List<Variable> targets, List<? extends Sum> sums) {
        write(targets.stream().map(target -> target.offset).toList(), sums);
        for (int i = 0; i < targets.size(); i++) {
            if (!targets.get(i).bounds.contains(sums.get(i).bounds())) {
                apply(Primitive.Kind.CARRY, 0, targets.get(i), List.of(new Variable(targets.get(i).offset, sums.get(i).bounds())));
            }
        }
    }

    public void set(Variable target, Sum sum) {
        set(List.of(target), List.of(sum));
    }

    /** Returns the target. */
    public Variable set(Variable target, BigInteger value) {
        return setLimbs(target, field.represent(value));
    }

    Variable setLimbs(Variable target, long[] values) {
        frame.formula(memory -> {
            Term limbs = memory.formula.address(asm.constant(values));
            eachLimb(at -> memory.store(target.offset + at, limbs.lookUp(LD, at)));
        });
        return target;
    }

    public Variable constant(BigInteger value) {
        return set(temporary(field.plain()), value);
    }

    /** From whole words in the frame, which may exceed the modulus. */
    public Variable read(Variable target, int words) {
        apply(Primitive.Kind.UNPACK, 0, target, List.of(new Variable(words, null)));
        step(() -> {
            if (field.fold() == 0) {
                multiply(target, new Variable(target.offset, field.plain()), constant(field.radix()));
            }
        });
        return target;
    }

    /** As the least whole words that it can be. */
    public void write(int words, Sum value) {
        step(() -> apply(Primitive.Kind.PACK, 0, new Variable(words, null),
                List.of(normalised(field.fold() == 0 ? product(value, constant(field.radix().modInverse(field.modulus()))) : value))));
    }

    /** Stores all ones in this word of the frame if the value is zero, and otherwise none. */
    public void testZero(int word, Sum value) {
        step(() -> {
            Variable least = normalised(value);
            frame.formula(memory -> memory.store(word, IntStream.range(0, field.limbs()).mapToObj(i -> memory.load(least.offset + i * Long.BYTES))
                    .reduce(Term::or).orElseThrow().apply(SLTIU, 1).negated()));
        });
    }

    /** Copies the source if this word of the frame is all ones, and not if it is zero. So do the next two. */
    public void takeIf(int word, Variable target, Variable source) {
        requireFit(target, source.bounds);
        masked(word, (memory, mask, at) -> memory.store(target.offset + at, mask.choose(memory.load(source.offset + at), memory.load(target.offset
                + at))));
    }

    public void swapIf(int word, List<Variable> some, List<Variable> others) {
        masked(word, (memory, mask, at) -> IntStream.range(0, some.size()).forEach(i -> {
            requireFit(some.get(i), others.get(i).bounds);
            requireFit(others.get(i), some.get(i).bounds);
            Term one = memory.load(some.get(i).offset + at);
            Term other = memory.load(others.get(i).offset + at);
            Term change = one.xor(other).and(mask);
            memory.store(some.get(i).offset + at, one.xor(change));
            memory.store(others.get(i).offset + at, other.xor(change));
        }));
    }

    public void negateIf(int word, Variable value) {
        requireFit(value, value.bounds.times(-1));
        masked(word, (memory, mask, at) -> memory.store(value.offset + at, memory.load(value.offset + at).xor(mask).minus(mask)));
    }

    /** The exponent's leading run of ones is made by doubling shorter runs, which then serve the rest of it. */
    public void raise(Variable value, BigInteger exponent) {
        step(() -> {
            String bits = exponent.toString(2);
            int leading = bits.indexOf('0');
            NavigableMap<Integer, Variable> runs = new TreeMap<>(Map.of(1, temporary(field.reduced())));
            set(runs.get(1), value);
            for (char bit : Integer.toBinaryString(leading).substring(1).toCharArray()) {
                lengthen(runs, runs.lastKey());
                if (bit == '1') {
                    lengthen(runs, 1);
                }
            }
            set(value, runs.lastEntry().getValue());
            for (int done = leading; done < bits.length();) {
                int zeros = (bits + '1').indexOf('1', done) - done;
                int run = done + zeros == bits.length() ? 0 : runs.floorKey((bits + '0').indexOf('0', done + zeros) - done - zeros);
                squareOften(value, value, zeros + run);
                if (run > 0) {
                    multiply(value, value, runs.get(run));
                }
                done += zeros + run;
            }
        });
    }

    private void lengthen(NavigableMap<Integer, Variable> runs, int more) {
        Variable longer = temporary(field.reduced());
        squareOften(longer, runs.lastEntry().getValue(), more);
        runs.put(runs.lastKey() + more, multiply(longer, longer, runs.get(more)));
    }

    private void squareOften(Variable target, Variable value, int times) {
        multiply(target, value, value);
        if (times > 1) {
            frame.repeat(times - 1, squaresLeft, () -> multiply(target, target, target));
        }
    }

    Variable normalised(Sum value) {
        Variable reduced = temporary(field.reduced());
        set(reduced, value);
        return apply(Primitive.Kind.NORMALISE, 0, new Variable(reduced.offset, field.plain()), List.of(reduced));
    }

    /** A variable that fits serves as it is. Anything else is worked out into the place that the function gives for its index. */
    private List<Variable> factors(List<Sum> sums, IntUnaryOperator place) {
        List<Variable> all = new ArrayList<>();
        List<Variable> targets = new ArrayList<>();
        List<Sum> needed = new ArrayList<>();
        for (Sum sum : sums) {
            boolean fits = field.factor().contains(sum.bounds());
            if (fits && sum instanceof Variable variable) {
                all.add(variable);
            } else {
                all.add(new Variable(place.applyAsInt(all.size()), fits ? sum.bounds() : field.reduced()));
                targets.add(all.getLast());
                needed.add(sum);
            }
        }
        set(targets, needed);
        return all;
    }

    private void write(List<Integer> offsets, List<? extends Sum> sums) {
        frame.formula(memory -> eachLimb(at -> {
            Map<Variable, Term> loaded = new HashMap<>();
            List<Term> limbs = sums.stream().map(sum -> sum.limb(variable -> loaded.computeIfAbsent(variable, _ -> memory.load(variable.offset
                    + at)))).toList();
            IntStream.range(0, limbs.size()).forEach(i -> memory.store(offsets.get(i) + at, limbs.get(i)));
        }));
    }

    private Variable apply(Primitive.Kind kind, int scale, Variable target, List<Variable> operands) {
        Primitive primitive = new Primitive(field, kind, scale);
        if (primitive.result() != null) {
            requireFit(target, primitive.result());
        }
        frame.address(A0, target.offset);
        for (int i = 0; i < operands.size(); i++) {
            if (primitive.operands() != null) {
                requireFit(new Variable(0, primitive.operands()), operands.get(i).bounds);
            }
            frame.address(ARGUMENTS.get(1 + i), operands.get(i).offset);
        }
        frame.callLeaf(primitive, primitive::write);
        return target;
    }

    private static void requireFit(Variable place, Bounds value) {
        if (!place.bounds.contains(value)) {
            throw new AssemblerException("limbs within " + value + " do not fit into " + place.bounds);
        }
    }

    private interface MaskedLimb {
        void write(Frame.Memory memory, Term mask, int at);
    }

    private void masked(int word, MaskedLimb code) {
        frame.formula(memory -> {
            Term mask = memory.load(word);
            eachLimb(at -> code.write(memory, mask, at));
        });
    }

    private void eachLimb(IntConsumer withOffset) {
        IntStream.range(0, field.limbs()).forEach(i -> withOffset.accept(i * Long.BYTES));
    }

    private int operand(int index) {
        return scratch + index * field.bytes();
    }

    private Variable temporary(Bounds bounds) {
        if (temporariesUsed == TEMPORARIES) {
            throw new AssemblerException("a step needs more than " + TEMPORARIES + " temporaries");
        }
        return new Variable(operand(2 + temporariesUsed++), bounds);
    }
}
