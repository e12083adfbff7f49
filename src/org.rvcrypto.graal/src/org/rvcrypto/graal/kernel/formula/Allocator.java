// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.formula;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rvcrypto.graal.asm.VectorRegister;

/**
 * Gives each value of a scheduled formula a register, from the first instruction to the last. A register that is promised to an output is
 * kept clear for the moment when that is made, so that a loop needs no moves.
 */
final class Allocator {
    private static final int NEVER = Integer.MAX_VALUE;

    private final List<Object> registers;
    private final List<Step> order;
    private final Map<Object, Step> outputs;
    private final Map<Step, Integer> madeAt = new HashMap<>();
    private final Map<Step, Integer> lastUse = new HashMap<>();
    /** The values that each register has held so far. */
    private final Map<Object, List<Step>> tenants = new HashMap<>();

    Allocator(List<Object> registers, List<Step> inputs, List<Step> order, Map<Object, Step> outputs) {
        this.registers = registers;
        this.order = order;
        this.outputs = outputs;
        order.forEach(step -> step.home = null);
        registers.forEach(register -> tenants.put(register, new ArrayList<>()));
        inputs.forEach(input -> tenants.get(input.home).add(input));
        for (int time = 0; time < order.size(); time++) {
            madeAt.put(order.get(time), time);
            for (Step operand : order.get(time).operands) {
                lastUse.put(operand, time);
            }
        }
        outputs.values().forEach(output -> lastUse.put(output, order.size()));
    }

    void assign() {
        for (Step value : order.stream().filter(Step::hasResult).toList()) {
            List<Object> own = registers.stream().filter(register -> register instanceof VectorRegister == value.isVector).toList();
            List<Object> free = own.stream().filter(register -> isFreeAt(register, madeAt.get(value))).toList();
            // The tightest fit comes first. Of equals, one that is written already leaves fewer to clear.
            List<Object> fitting = own.stream().filter(register -> suits(register, value)).sorted(Comparator.comparing(this::promisedAt)
                    .thenComparing(register -> tenants.get(register).isEmpty())).toList();
            value.home = fitting.stream().filter(free::contains).findFirst()
                    .or(() -> fitting.stream().filter(wanted -> free.stream().anyMatch(other -> vacate(wanted, other))).findFirst())
                    .orElse(free.getFirst());
            tenants.get(value.home).add(value);
        }
    }

    private boolean suits(Object register, Step value) {
        return outputs.containsValue(value) ? outputs.get(register) == value : promisedAt(register) >= end(value);
    }

    /** One that has been made elsewhere no longer counts. */
    private int promisedAt(Object register) {
        Step output = outputs.get(register);
        return output == null || output.home != null ? NEVER : madeAt.get(output);
    }

    /** Lets two registers trade all their values since they were last free together, if that frees the wanted one now. */
    private boolean vacate(Object wanted, Object free) {
        if (!suits(free, tenants.get(wanted).getLast())) {
            return false;
        }
        for (int time = start(tenants.get(wanted).getLast()); time >= 0; time--) {
            if (!straddles(wanted, time) && !straddles(free, time)) {
                List<Step> leaving = removeSince(wanted, time);
                admit(wanted, removeSince(free, time));
                admit(free, leaving);
                return true;
            }
        }
        return false;
    }

    private List<Step> removeSince(Object register, int time) {
        List<Step> later = tenants.get(register).stream().filter(tenant -> start(tenant) >= time).toList();
        tenants.get(register).removeAll(later);
        return later;
    }

    private void admit(Object register, List<Step> values) {
        values.forEach(value -> value.home = register);
        tenants.get(register).addAll(values);
    }

    private boolean straddles(Object register, int time) {
        return tenants.get(register).stream().anyMatch(tenant -> start(tenant) < time && end(tenant) > time);
    }

    private boolean isFreeAt(Object register, int time) {
        return tenants.get(register).isEmpty() || end(tenants.get(register).getLast()) <= time;
    }

    private int start(Step value) {
        return madeAt.getOrDefault(value, -1);
    }

    /** A result may take the register of an operand that ends there. */
    private int end(Step value) {
        return lastUse.getOrDefault(value, start(value));
    }
}
