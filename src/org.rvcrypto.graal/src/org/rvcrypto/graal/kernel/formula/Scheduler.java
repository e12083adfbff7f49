// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.formula;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rvcrypto.graal.asm.AssemblerException;

/**
 * A list scheduler. Of the instructions that are ready, it takes the one with the longest chain behind it. It takes one early only if those
 * that it overtakes still fit the registers in their own order.
 */
final class Scheduler {
    private final Core core;
    private final List<Step> pending;
    private final Map<Step, Integer> height = new HashMap<>();
    private final Map<Step, Integer> readyAt = new HashMap<>();
    /** Of each value that takes a register: how often it is still read, with once more for an output. */
    private final Map<Step, Integer> uses = new HashMap<>();
    /** The inputs whose registers an output wants. It waits for what reads them, or it would have to be moved there. */
    private final Map<Step, Step> displaced = new HashMap<>();
    private final List<Step> issuing = new ArrayList<>();
    /** The free integer registers, and the free vector registers. */
    private final int[] room;
    private int cycle;

    /** @param inputs those that hold one of the registers */
    Scheduler(Core core, List<Step> inputs, List<Step> code, Map<Object, Step> outputs, int integers, int vectors) {
        this.core = core;
        pending = new ArrayList<>(code);
        room = new int[] {integers, vectors};
        Stream.concat(inputs.stream(), code.stream()).forEach(step -> uses.put(step, outputs.containsValue(step) ? 1 : 0));
        for (Step step : code.reversed()) {
            int own = height.computeIfAbsent(step, _ -> step.unit.latency);
            for (Step operand : step.operands) {
                height.merge(operand, own + operand.unit.latency, Math::max);
                uses.computeIfPresent(operand, (_, count) -> count + 1);
            }
        }
        inputs.forEach(input -> displaced.put(outputs.get(input.home), input));
        inputs.stream().filter(input -> uses.get(input) > 0).forEach(input -> room[bank(input)]--);
    }

    List<Step> order() {
        List<Step> order = new ArrayList<>();
        while (!pending.isEmpty()) {
            Optional<Integer> best = IntStream.range(0, Math.min(core.window(), pending.size())).filter(this::isReady).boxed()
                    .sorted(Comparator.comparing(pending::get, urgency(order))).filter(this::fits).findFirst();
            if (best.isPresent()) {
                Step step = pending.remove((int) best.get());
                play(step, room);
                readyAt.put(step, cycle + step.unit.latency);
                issuing.add(step);
                order.add(step);
            } else if (isReady(0)) {
                throw new AssemblerException("a formula runs out of registers at instruction " + order.size() + ", and allows no spills");
            }
            if (best.isEmpty() || issuing.size() == core.issueWidth()) {
                issuing.clear();
                cycle++;
            }
        }
        return order;
    }

    /** A burst goes on while it can, and the slower its kind, the later it begins, so that few are needed. */
    private Comparator<Step> urgency(List<Step> order) {
        Step.Unit last = order.isEmpty() ? null : order.getLast().unit;
        return Comparator.<Step, Integer>comparing(step -> core.worksInBursts() && step.unit != last ? step.unit.latency : 0)
                .thenComparing(step -> -height.get(step));
    }

    private boolean isReady(int place) {
        Step step = pending.get(place);
        return step.operands.stream().allMatch(each -> each.unit == Step.Unit.INPUT || readyAt.getOrDefault(each, Integer.MAX_VALUE) <= cycle)
                && issuing.stream().noneMatch(other -> compete(step, other))
                && (step.place == null && !displaced.containsKey(step) || pending.subList(0, place).stream().noneMatch(each -> conflict(step, each)));
    }

    private boolean compete(Step one, Step other) {
        return one.isVector && other.isVector || isAccess(one) && isAccess(other)
                || one.unit == Step.Unit.MULTIPLIER && other.unit == one.unit && !core.worksInBursts();
    }

    private static boolean isAccess(Step step) {
        return step.unit == Step.Unit.LOAD || step.unit == Step.Unit.STORE;
    }

    private boolean conflict(Step step, Step earlier) {
        return earlier.operands.contains(displaced.get(step))
                || step.place != null && earlier.place != null && !(step.hasResult() && earlier.hasResult()) && step.place.mayOverlap(earlier.place);
    }

    /** Tries the instruction, and then those that it overtakes. Beyond its old place, the same values live as before. */
    private boolean fits(int place) {
        List<Step> tried = new ArrayList<>(pending.subList(0, place));
        tried.addFirst(pending.get(place));
        int[] left = room.clone();
        boolean fits = true;
        for (Step step : tried) {
            fits &= play(step, left);
        }
        tried.forEach(step -> step.operands.forEach(operand -> uses.computeIfPresent(operand, (_, count) -> count + 1)));
        return fits;
    }

    /** Frees the operands that end here, and takes a register for the result. Returns whether there was one. */
    private boolean play(Step step, int[] left) {
        for (Step operand : step.operands) {
            if (Integer.valueOf(0).equals(uses.computeIfPresent(operand, (_, count) -> count - 1))) {
                left[bank(operand)]++;
            }
        }
        boolean hasRoom = !step.hasResult() || left[bank(step)] > 0;
        left[bank(step)] -= uses.get(step) > 0 ? 1 : 0;
        return hasRoom;
    }

    private static int bank(Step step) {
        return step.isVector ? 1 : 0;
    }
}
