// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.formula;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rvcrypto.graal.asm.AssemblerException;

/**
 * A list scheduler for an in-order core that issues two instructions a cycle, one of them to memory and one to the multiplier. Of those that
 * are ready, it takes the one with the longest chain behind it. It takes one early only if the rest still fits the registers as written.
 */
final class Scheduler {
    private static final int ISSUE_WIDTH = 2;
    /** How far ahead it looks. Further would only lengthen lives. */
    private static final int WINDOW = 48;

    private final List<Term> pending;
    private final Set<Term> outputs;
    private final int registers;
    private final Map<Term, Integer> height = new HashMap<>();
    private final Map<Term, Integer> readyAt = new HashMap<>();
    /** Of each value that takes a register: how often the pending code reads it. */
    private final Map<Term, Integer> uses = new HashMap<>();
    private final List<Term> issuing = new ArrayList<>();
    private int live;
    private int cycle;

    /** @param inputs those that hold one of the registers */
    Scheduler(List<Term> inputs, List<Term> code, Set<Term> outputs, int registers) {
        this.pending = new ArrayList<>(code);
        this.outputs = outputs;
        this.registers = registers;
        Stream.concat(inputs.stream(), code.stream()).forEach(term -> uses.put(term, 0));
        for (Term term : code.reversed()) {
            int own = height.getOrDefault(term, 0);
            height.put(term, own);
            for (Term operand : term.operands) {
                height.merge(operand, own + operand.unit.latency, Math::max);
                uses.computeIfPresent(operand, (_, count) -> count + 1);
            }
        }
        live = (int) inputs.stream().filter(this::isNeeded).count();
    }

    List<Term> order() {
        List<Term> order = new ArrayList<>();
        while (!pending.isEmpty()) {
            Optional<Integer> best = IntStream.range(0, Math.min(WINDOW, pending.size())).boxed().filter(this::isReady)
                    .sorted(Comparator.comparing(place -> -height.get(pending.get(place)))).filter(this::fits).findFirst();
            if (best.isPresent()) {
                order.add(issue(best.get()));
            } else if (isReady(0)) {
                throw new AssemblerException("a formula needs more than " + registers + " registers");
            }
            if (best.isEmpty() || issuing.size() == ISSUE_WIDTH) {
                issuing.clear();
                cycle++;
            }
        }
        return order;
    }

    private boolean isReady(int place) {
        Term term = pending.get(place);
        return term.operands.stream().allMatch(each -> each.unit == Term.Unit.INPUT || readyAt.getOrDefault(each, Integer.MAX_VALUE) <= cycle)
                && issuing.stream().noneMatch(other -> compete(term.unit, other.unit))
                && pending.subList(0, place).stream().noneMatch(earlier -> mayAlias(term.unit, earlier.unit));
    }

    private static boolean compete(Term.Unit one, Term.Unit other) {
        return one.usesMemory() && other.usesMemory() || one == Term.Unit.MULTIPLIER && other == Term.Unit.MULTIPLIER;
    }

    private static boolean mayAlias(Term.Unit one, Term.Unit other) {
        return one == Term.Unit.STORE && (other == Term.Unit.STORE || other == Term.Unit.LOAD) || one == Term.Unit.LOAD && other == Term.Unit.STORE;
    }

    /** Plays the instruction, and then those that it overtakes. Beyond its old place, the same values live as before. */
    private boolean fits(int place) {
        List<Term> played = new ArrayList<>(pending.subList(0, place));
        played.addFirst(pending.get(place));
        int count = live;
        boolean fits = true;
        for (Term term : played) {
            count -= consume(term);
            fits &= count + (term.hasResult() ? 1 : 0) <= registers;
            count += isNeeded(term) ? 1 : 0;
        }
        played.forEach(term -> term.operands.forEach(operand -> uses.computeIfPresent(operand, (_, left) -> left + 1)));
        return fits;
    }

    private Term issue(int place) {
        Term term = pending.remove(place);
        live += (isNeeded(term) ? 1 : 0) - consume(term);
        readyAt.put(term, cycle + term.unit.latency);
        issuing.add(term);
        return term;
    }

    /** Returns how many registers that frees. */
    private int consume(Term term) {
        int freed = 0;
        for (Term operand : term.operands) {
            if (uses.computeIfPresent(operand, (_, count) -> count - 1) != null && !isNeeded(operand)) {
                freed++;
            }
        }
        return freed;
    }

    private boolean isNeeded(Term value) {
        return uses.get(value) > 0 || outputs.contains(value);
    }
}
