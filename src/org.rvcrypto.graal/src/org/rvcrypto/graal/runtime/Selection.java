// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The rule by which kernels are chosen: a routine gets its first tier whose extensions and parts are at hand. */
public class Selection {
    private final Function<Contract, List<Tier>> tiers;
    private final long usable;

    /** @param usable as {@link Extension#bits} gives them */
    public Selection(Function<Contract, List<Tier>> tiers, long usable) {
        this.tiers = tiers;
        this.usable = usable;
    }

    /** The routine's kernel, or null. Here that is the best one, with no regard to any self-test. */
    public Choice choice(Contract routine) {
        return firstFrom(routine, 0);
    }

    /** Null if no tier is left. */
    final Choice firstFrom(Contract routine, int first) {
        List<Tier> all = tiers.apply(routine);
        for (int place = first; place < all.size(); place++) {
            Choice choice = (all.get(place).needs() & ~usable) == 0 ? withParts(all.get(place), place) : null;
            if (choice != null) {
                return choice;
            }
        }
        return null;
    }

    private Choice withParts(Tier tier, int place) {
        List<Routine> callees = new ArrayList<>();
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
        return new Choice(place, names.isEmpty() ? tier.name() : String.join("+", names), callees);
    }
}
