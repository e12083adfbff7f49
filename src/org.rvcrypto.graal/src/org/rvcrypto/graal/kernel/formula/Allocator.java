// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.formula;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.vm.ci.code.Register;

/** Gives each value of a scheduled formula a register. An output is made in its place wherever that is free by then. */
final class Allocator {
    private final List<Register> registers;
    private final List<Term> order;
    private final Map<Register, Term> outputs;
    private final Map<Term, Integer> madeAt = new HashMap<>();
    private final Map<Term, Integer> lastUse = new HashMap<>();
    private final Map<Register, Term> holders = new HashMap<>();

    Allocator(List<Register> registers, List<Term> inputs, List<Term> order, Map<Register, Term> outputs) {
        this.registers = registers;
        this.order = order;
        this.outputs = outputs;
        inputs.forEach(input -> holders.put(input.register, input));
        for (int time = 0; time < order.size(); time++) {
            madeAt.put(order.get(time), time);
            for (Term operand : order.get(time).operands) {
                lastUse.put(operand, time);
            }
        }
        outputs.values().forEach(output -> lastUse.put(output, order.size()));
    }

    void assign() {
        for (Term term : order) {
            if (term.hasResult()) {
                term.register = registers.stream().filter(register -> isFree(register, madeAt.get(term)))
                        .min(Comparator.comparing(register -> cost(register, term))).orElseThrow();
                holders.put(term.register, term);
            }
        }
    }

    private boolean isFree(Register register, int time) {
        return lastUse.getOrDefault(holders.get(register), -1) <= time;
    }

    /** The register of an operand gives a compressed instruction, and one that is written already is one fewer to clear. */
    private int cost(Register register, Term term) {
        Term promised = outputs.get(register);
        if (promised == term) {
            return 0;
        } else if (madeAt.getOrDefault(promised, -1) > madeAt.get(term) && madeAt.get(promised) < lastUse.getOrDefault(term, -1)) {
            return 4;
        }
        return !holders.containsKey(register) ? 3 : term.operands.contains(holders.get(register)) ? 1 : 2;
    }
}
