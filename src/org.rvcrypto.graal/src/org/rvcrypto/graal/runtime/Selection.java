// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

import java.util.ArrayList;
import java.util.List;
import org.rvcrypto.graal.runtime.isa.Extension;

/** The rule by which kernels are chosen: a routine gets its first tier whose extensions and parts are at hand. */
public class Selection {
    private final KernelTable table;
    private final long usable;

    /** @param usable as {@link Extension#bits} gives them */
    public Selection(KernelTable table, long usable) {
        this.table = table;
        this.usable = usable;
    }

    /** The routine's kernel, or null. Here that is the best one, with no regard to any self-test. */
    public Choice choice(RoutineId routine) {
        return firstFrom(routine, 0);
    }

    /** Null if no tier is left. */
    final Choice firstFrom(RoutineId routine, int first) {
        List<Tier> all = table.tiers(routine);
        for (int place = first; place < all.size(); place++) {
            Choice choice = (all.get(place).needs() & ~usable) == 0 ? withParts(all.get(place), place) : null;
            if (choice != null) {
                return choice;
            }
        }
        return null;
    }

    private Choice withParts(Tier tier, int place) {
        List<RoutineId> callees = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Tier.Part part : tier.parts()) {
            Choice chosen = choice(part.routine());
            if (chosen == null || !part.isCalled() && !chosen.name().equals(part.kernel())) {
                return null;
            } else if (part.isCalled()) {
                callees.add(part.routine());
                names.add(chosen.name());
            }
        }
        String called = (tier.needs() == 0 ? "" : tier.name().concat(":")).concat(String.join("+", names));
        return new Choice(place, names.isEmpty() ? tier.name() : called, callees);
    }
}
