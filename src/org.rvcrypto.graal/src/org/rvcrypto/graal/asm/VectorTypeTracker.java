// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jdk.graal.compiler.asm.Label;

/** Follows vtype through the code as it is emitted, so that no vector instruction runs under a type that depends on the path to it. */
final class VectorTypeTracker {
    /** What each label is reached with; null where paths differ or nothing is known. */
    private final Map<Label, VectorType> atLabel = new HashMap<>();
    /** Labels through which the current type came. */
    private final Set<Label> passed = new HashSet<>();
    private final Map<Label, Set<Label>> passedOnTheWayTo = new HashMap<>();
    /** Labels whose type an instruction depends on: a branch back must bring the same one. */
    private final Set<Label> reliedOn = new HashSet<>();
    private VectorType current;
    private boolean reachable = true;

    void set(VectorType type) {
        current = type;
        passed.clear();
    }

    VectorType require(Object instruction) {
        if (current == null) {
            throw new AssemblerException(instruction + " runs under an unknown vtype");
        }
        reliedOn.addAll(passed);
        return current;
    }

    void forget() {
        set(null);
    }

    void unreachable() {
        forget();
        reachable = false;
    }

    void branchTo(Label label) {
        if (!label.isBound()) {
            arrive(label);
        } else if (reliedOn.contains(label)) {
            if (!atLabel.get(label).equals(current)) {
                throw new AssemblerException("a loop entered with " + atLabel.get(label) + " comes round with " + current);
            }
            reliedOn.addAll(passed);
        } else if (!Objects.equals(atLabel.get(label), current)) {
            // Too late for the label itself, but code after the loop must not count on its type either.
            if (passed.contains(label)) {
                forget();
            }
            passedOnTheWayTo.forEach((pending, labels) -> {
                if (labels.contains(label)) {
                    atLabel.put(pending, null);
                }
            });
        }
    }

    void bind(Label label) {
        if (reachable) {
            arrive(label);
        }
        reachable = true;
        set(atLabel.get(label));
        Set<Label> earlier = passedOnTheWayTo.remove(label);
        if (current != null) {
            passed.addAll(earlier);
            passed.add(label);
        }
    }

    void reset() {
        atLabel.clear();
        passedOnTheWayTo.clear();
        reliedOn.clear();
        forget();
        reachable = true;
    }

    private void arrive(Label label) {
        boolean agrees = !atLabel.containsKey(label) || Objects.equals(atLabel.get(label), current);
        atLabel.put(label, agrees ? current : null);
        if (current != null) {
            passedOnTheWayTo.computeIfAbsent(label, _ -> new HashSet<>()).addAll(passed);
        }
    }
}
