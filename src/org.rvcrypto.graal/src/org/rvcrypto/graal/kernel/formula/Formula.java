// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.formula;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.asm.VectorOp;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Straight-line code over {@link Term}s. It is written in the order of its mathematics, and gets its schedule and its registers when it is
 * emitted. If the order as written fits the registers, then so does the schedule. Otherwise emitting fails, unless spills are allowed.
 */
public final class Formula {
    final RISCV64MacroAssembler asm;
    /** Registers and VectorRegisters, as are the keys of the next two. */
    private final Set<Object> writable;
    private final Map<Object, Term> inputs = new LinkedHashMap<>();
    private final Map<Object, Step> outputs = new LinkedHashMap<>();
    private final List<Step> code = new ArrayList<>();
    private final Map<Long, Term> constants = new HashMap<>();
    private List<Long> pool;
    private Term poolAddress;
    private Spiller spiller;

    /** It may write every usable register that it does not {@link #read}. */
    public Formula(RISCV64MacroAssembler asm) {
        this(asm, Kernel.USABLE);
    }

    /** @param temporaries the registers of either kind that it may write, beside those that it takes or sets */
    public Formula(RISCV64MacroAssembler asm, Collection<?> temporaries) {
        this.asm = asm;
        this.writable = new LinkedHashSet<>(temporaries);
    }

    public boolean has(Extension extension) {
        return asm.has(extension);
    }

    /** What does not fit waits in so many longs from this offset above sp, which are wiped at the end. */
    public void allowSpills(int offset, int longs) {
        spiller = new Spiller(asm, read(Abi.SP).step, offset, longs);
    }

    /** The value of a register that may be overwritten after its last use. */
    public Term take(Register register) {
        writable.add(register);
        return input(register);
    }

    public Term take(VectorRegister register) {
        writable.add(register);
        return input(register);
    }

    public List<Term> take(List<Register> registers) {
        return registers.stream().map(this::take).toList();
    }

    /** The value of a register that stays as it is. */
    public Term read(Register register) {
        writable.remove(register);
        return input(register);
    }

    /** The register holds the value at the end. */
    public void set(Register register, Term value) {
        writable.add(register);
        outputs.put(register, value.step);
    }

    public void set(VectorRegister register, Term value) {
        writable.add(register);
        outputs.put(register, value.step);
    }

    public void set(List<Register> registers, List<Term> values) {
        IntStream.range(0, registers.size()).forEach(i -> set(registers.get(i), values.get(i)));
    }

    /** Made by instructions, each time anew. */
    public Term number(long value) {
        return append(new Step(Step.Unit.ARITHMETIC, false, null, it -> asm.li(it.register(), value)));
    }

    public Term address(Label label) {
        return append(new Step(Step.Unit.ARITHMETIC, false, null, it -> asm.la(it.register(), label)));
    }

    /** Loaded once from among the code. It then occupies a register until its last use. */
    public Term constant(long value) {
        return constants.computeIfAbsent(value, _ -> {
            if (poolAddress == null) {
                List<Long> values = new ArrayList<>();
                pool = values;
                poolAddress = append(new Step(Step.Unit.ARITHMETIC, false, null, it -> {
                    if (values.size() > 1) {
                        asm.la(it.register(), asm.constant(values.stream().mapToLong(Long::longValue).toArray()));
                    }
                }));
            }
            List<Long> neighbours = pool;
            neighbours.add(value);
            return append(new Step(Step.Unit.LOAD, false, null, it -> {
                if (neighbours.size() > 1) {
                    asm.emit(MemoryOp.LD, it.register(), it.operand(0).register(), neighbours.indexOf(value) * Long.BYTES);
                } else {
                    asm.load(MemoryOp.LD, it.register(), asm.constant(value));
                }
            }, poolAddress.step));
        });
    }

    /** Says that a loop has the constant in this register. */
    public void findConstant(long value, Register home) {
        constants.put(value, read(home));
    }

    /** Later uses load their constants anew, which frees their registers meanwhile. */
    public void forgetConstants() {
        constants.clear();
        poolAddress = null;
    }

    public void emit() {
        emitFor(Core.DUAL_ISSUE);
    }

    /** @throws AssemblerException if there are too few registers */
    public void emitFor(Core wanted) {
        List<Step> held = inputs.values().stream().map(input -> input.step).filter(input -> writable.contains(input.home)).toList();
        int integers = (int) writable.stream().filter(Register.class::isInstance).count();
        List<Step> fitting = spiller == null ? code : spiller.fit(held, code, outputs, integers);
        Function<Core, List<Step>> plan = core -> {
            List<Step> order = new Scheduler(core, held, fitting, outputs, integers, writable.size() - integers).order();
            new Allocator(List.copyOf(writable), held, order, outputs).assign();
            return order;
        };
        // Where registers are scarce, a nearer horizon may leave fewer outputs to move.
        Core best = wanted.unlessOverruled();
        List<Step> order = plan.apply(best);
        long fewest = misplaced();
        if (fewest > 0) {
            for (Core core : best.shorterSighted()) {
                plan.apply(core);
                if (misplaced() < fewest) {
                    fewest = misplaced();
                    best = core;
                }
            }
            order = plan.apply(best);
        }
        order.forEach(step -> step.emitter.accept(step));
        moveOutputs();
    }

    Term append(Step step) {
        code.add(step);
        return new Term(this, step);
    }

    private long misplaced() {
        return outputs.entrySet().stream().filter(output -> !output.getKey().equals(output.getValue().home)).count();
    }

    private Term input(Object register) {
        return inputs.computeIfAbsent(register, _ -> {
            Step input = new Step(Step.Unit.INPUT, register instanceof VectorRegister, null, null);
            input.home = register;
            return new Term(this, input);
        });
    }

    /** For the few that could not be made in their places. A cycle of moves is shortened by a swap. */
    private void moveOutputs() {
        Map<Object, Object> sources = new LinkedHashMap<>();
        outputs.forEach((target, value) -> sources.put(target, value.home));
        for (sources.entrySet().removeIf(Formula::isIdle); !sources.isEmpty(); sources.entrySet().removeIf(Formula::isIdle)) {
            Optional<Object> unread = sources.keySet().stream().filter(target -> !sources.containsValue(target)).findFirst();
            Object target = unread.orElse(sources.keySet().iterator().next());
            Object source = sources.remove(target);
            if (unread.isEmpty()) {
                xorInto(target, source);
                xorInto(source, target);
                xorInto(target, source);
                sources.replaceAll((_, other) -> other.equals(target) ? source : other);
            } else if (target instanceof VectorRegister vector) {
                asm.vmv(vector, (VectorRegister) source);
            } else {
                asm.mv((Register) target, (Register) source);
            }
        }
    }

    private static boolean isIdle(Map.Entry<Object, Object> move) {
        return move.getKey().equals(move.getValue());
    }

    private void xorInto(Object target, Object source) {
        if (target instanceof VectorRegister vector) {
            asm.emit(VectorOp.VXOR, vector, vector, (VectorRegister) source);
        } else {
            asm.emit(RegisterOp.XOR, (Register) target, (Register) target, (Register) source);
        }
    }
}
