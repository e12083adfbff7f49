// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.formula;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.AssemblerException;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** Makes a formula fit its integer registers as written. The value that is needed last goes to the stack, and the stack is wiped at the end. */
final class Spiller {
    private final RISCV64MacroAssembler asm;
    private final Step stack;
    private final int offset;
    private final int longs;
    private final List<Step> fitting = new ArrayList<>();
    /** By the value as it was written: where it will be read, the step that has it in a register now, and its place on the stack. */
    private final Map<Step, Deque<Integer>> reads = new HashMap<>();
    private final Map<Step, Step> resident = new LinkedHashMap<>();
    private final Map<Step, Step.Place> slots = new LinkedHashMap<>();
    private int registers;

    Spiller(RISCV64MacroAssembler asm, Step stack, int offset, int longs) {
        this.asm = asm;
        this.stack = stack;
        this.offset = offset;
        this.longs = longs;
    }

    /** It changes the operands and the outputs that come back from the stack. */
    List<Step> fit(List<Step> inputs, List<Step> code, Map<Object, Step> outputs, int integers) {
        registers = integers;
        Stream.concat(inputs.stream(), code.stream()).filter(step -> !step.isVector).forEach(step -> reads.put(step, new ArrayDeque<>()));
        for (int time = 0; time <= code.size(); time++) {
            for (Step operand : time < code.size() ? code.get(time).operands : outputs.values()) {
                reads.getOrDefault(operand, new ArrayDeque<>()).add(time);
            }
        }
        inputs.stream().filter(reads::containsKey).forEach(this::admit);
        for (Step step : code) {
            List<Step> written = List.copyOf(step.operands);
            step.operands.replaceAll(this::fetch);
            written.stream().filter(reads::containsKey).forEach(operand -> reads.get(operand).remove());
            resident.keySet().removeIf(value -> reads.get(value).isEmpty());
            if (step.hasResult() && !step.isVector) {
                makeRoom();
                admit(step);
            }
            fitting.add(step);
        }
        outputs.replaceAll((_, output) -> fetch(output));
        slots.values().forEach(slot -> fitting.add(new Step(Step.Unit.STORE, false, slot, _ -> asm.emit(MemoryOp.SD, Abi.ZERO, Abi.SP,
                slot.offset()))));
        return fitting;
    }

    private void admit(Step value) {
        if (!reads.get(value).isEmpty()) {
            resident.put(value, value);
        }
    }

    private Step fetch(Step value) {
        if (slots.containsKey(value) && !resident.containsKey(value)) {
            makeRoom();
            Step.Place slot = slots.get(value);
            fitting.add(new Step(Step.Unit.LOAD, false, slot, it -> asm.emit(MemoryOp.LD, it.register(), Abi.SP, slot.offset())));
            resident.put(value, fitting.getLast());
        }
        return resident.getOrDefault(value, value);
    }

    private void makeRoom() {
        if (resident.size() < registers) {
            return;
        }
        Step victim = Collections.max(resident.keySet(), Comparator.comparing(value -> reads.get(value).getFirst()));
        Step held = resident.remove(victim);
        if (!slots.containsKey(victim)) {
            if (slots.size() == longs) {
                throw new AssemblerException("a formula spills more than " + longs + " values");
            }
            Step.Place slot = new Step.Place(stack, offset + Long.BYTES * slots.size(), Long.BYTES);
            slots.put(victim, slot);
            fitting.add(new Step(Step.Unit.STORE, false, slot, it -> asm.emit(MemoryOp.SD, it.operand(0).register(), Abi.SP, slot.offset()), held));
        }
    }
}
