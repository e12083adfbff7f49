// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.formula;

import static org.rvcrypto.graal.asm.MemoryOp.LD;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.asm.UnaryOp;
import org.rvcrypto.graal.isa.Extension;

/**
 * Straight-line scalar code over values. It is written in the order of its mathematics, and gets its schedule and its registers when it is
 * emitted. Nothing is spilled: if the order as written fits the registers then the schedule does, and otherwise emitting fails.
 */
public final class Formula {
    private final RISCV64MacroAssembler asm;
    private final Set<Register> free;
    private final List<Term> inputs = new ArrayList<>();
    private final List<Term> code = new ArrayList<>();
    private final Map<Register, Term> outputs = new LinkedHashMap<>();
    private final Map<Long, Term> constants = new LinkedHashMap<>();
    private List<Long> pool;
    private Term poolAddress;

    /** @param temporaries the registers that it may write, beside those that it takes or sets */
    public Formula(RISCV64MacroAssembler asm, Collection<Register> temporaries) {
        this.asm = asm;
        this.free = new LinkedHashSet<>(temporaries);
    }

    public boolean has(Extension extension) {
        return asm.has(extension);
    }

    /** The value of a register that may be overwritten after its last use. */
    public Term take(Register register) {
        free.add(register);
        return input(register);
    }

    /** The value of a register that stays as it is. */
    public Term read(Register register) {
        free.remove(register);
        return input(register);
    }

    /** The register holds the value at the end. */
    public void set(Register register, Term value) {
        free.add(register);
        outputs.put(register, value);
    }

    public Term apply(RegisterOp op, Term left, Term right) {
        Term.Unit unit = List.of(op.providers()).contains(Extension.M) ? Term.Unit.MULTIPLIER : Term.Unit.ARITHMETIC;
        return append(unit, (result, in) -> asm.emit(op, result, in.get(0), in.get(1)), left, right);
    }

    public Term apply(ImmediateOp op, Term value, int immediate) {
        return append(Term.Unit.ARITHMETIC, (result, in) -> asm.emit(op, result, in.get(0), immediate), value);
    }

    public Term apply(UnaryOp op, Term value) {
        return append(Term.Unit.ARITHMETIC, (result, in) -> asm.emit(op, result, in.get(0)), value);
    }

    public Term load(MemoryOp op, Term base, int offset) {
        return append(Term.Unit.LOAD, (result, in) -> asm.emit(op, result, in.get(0), offset), base);
    }

    /** A store keeps its place among the loads and the other stores. */
    public void store(MemoryOp op, Term value, Term base, int offset) {
        append(Term.Unit.STORE, (_, in) -> asm.emit(op, in.get(0), in.get(1), offset), value, base);
    }

    /** It is loaded once, and then occupies a register until its last use. */
    public Term constant(long value) {
        return constants.computeIfAbsent(value, _ -> {
            if (poolAddress == null) {
                List<Long> values = new ArrayList<>();
                pool = values;
                poolAddress = append(Term.Unit.ARITHMETIC,
                        (result, _) -> asm.la(result, asm.constant(values.stream().mapToLong(Long::longValue).toArray())));
            }
            int offset = pool.size() * Long.BYTES;
            pool.add(value);
            return append(Term.Unit.CONSTANT_LOAD, (result, in) -> asm.emit(LD, result, in.get(0), offset), poolAddress);
        });
    }

    /** Later uses load their constants anew, which frees their registers meanwhile. */
    public void forgetConstants() {
        constants.clear();
        poolAddress = null;
    }

    public Term xor(Term first, Term... others) {
        return Stream.of(others).reduce(first, (sum, next) -> apply(RegisterOp.XOR, sum, next));
    }

    public Term or(Term left, Term right) {
        return apply(RegisterOp.OR, left, right);
    }

    public Term and(Term left, Term right) {
        return apply(RegisterOp.AND, left, right);
    }

    public Term and(Term value, long mask) {
        return and(value, constant(mask));
    }

    public Term shiftLeft(Term value, int distance) {
        return distance == 0 ? value : apply(ImmediateOp.SLLI, value, distance);
    }

    public Term shiftRight(Term value, int distance) {
        return distance == 0 ? value : apply(ImmediateOp.SRLI, value, distance);
    }

    /** The distance counts modulo 64. */
    public Term rotateRight(Term value, int distance) {
        int right = Math.floorMod(distance, Long.SIZE);
        if (right == 0) {
            return value;
        }
        return has(Extension.ZBB) ? apply(ImmediateOp.RORI, value, right) : or(shiftRight(value, right), shiftLeft(value, Long.SIZE - right));
    }

    /** (value << distance) + addend */
    public Term shiftAndAdd(Term value, int distance, Term addend) {
        if (has(Extension.ZBA) && distance >= 1 && distance <= 3) {
            return apply(List.of(RegisterOp.SH1ADD, RegisterOp.SH2ADD, RegisterOp.SH3ADD).get(distance - 1), value, addend);
        }
        return apply(RegisterOp.ADD, shiftLeft(value, distance), addend);
    }

    /** Each bit of the mask picks the bit of the first value, and each other place that of the second. */
    public Term blend(long mask, Term ifSet, Term ifClear) {
        return xor(and(xor(ifSet, ifClear), mask), ifClear);
    }

    /** @throws AssemblerException if there are too few registers */
    public void emit() {
        List<Term> movable = inputs.stream().filter(input -> free.contains(input.register)).toList();
        List<Term> order = new Scheduler(movable, code, Set.copyOf(outputs.values()), free.size()).order();
        new Allocator(List.copyOf(free), movable, order, outputs).assign();
        for (Term term : order) {
            term.emitter.emit(term.register, term.operands.stream().map(operand -> operand.register).toList());
        }
        moveOutputs();
    }

    private Term input(Register register) {
        Term input = new Term(Term.Unit.INPUT, List.of(), null);
        input.register = register;
        inputs.add(input);
        return input;
    }

    private Term append(Term.Unit unit, Term.Emitter emitter, Term... operands) {
        code.add(new Term(unit, List.of(operands), emitter));
        return code.getLast();
    }

    /** For the few that could not be made in their places. A cycle of moves is shortened by a swap. */
    private void moveOutputs() {
        Map<Register, Register> sources = new LinkedHashMap<>();
        outputs.forEach((target, value) -> sources.put(target, value.register));
        while (true) {
            sources.entrySet().removeIf(move -> move.getKey().equals(move.getValue()));
            if (sources.isEmpty()) {
                return;
            }
            Optional<Register> unread = sources.keySet().stream().filter(target -> !sources.containsValue(target)).findFirst();
            Register target = unread.orElse(sources.keySet().iterator().next());
            Register source = sources.remove(target);
            if (unread.isPresent()) {
                asm.mv(target, source);
            } else {
                asm.emit(RegisterOp.XOR, target, target, source);
                asm.emit(RegisterOp.XOR, source, source, target);
                asm.emit(RegisterOp.XOR, target, target, source);
                sources.replaceAll((_, other) -> other.equals(target) ? source : other);
            }
        }
    }
}
