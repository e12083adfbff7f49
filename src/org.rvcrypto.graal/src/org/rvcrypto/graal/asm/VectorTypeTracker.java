// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.graal.compiler.asm.Label;

/** Follows vtype through the code as it is emitted, so that no vector instruction runs under a type that depends on the path to it. */
final class VectorTypeTracker {
    /** The code from a label or a vsetvl on, as far as its type holds. */
    private static final class Stretch {
        /** The labels that it hands its type to. */
        private final List<Stretch> successors = new ArrayList<>();
        /** Null where paths differ or nothing is known. */
        private VectorType type;
        private boolean reliedOn;

        Stretch(VectorType type) {
            this.type = type;
        }
    }

    private final Map<Label, Stretch> atLabel = new HashMap<>();
    private Stretch current = new Stretch(null);
    private boolean reachable = true;

    void set(VectorType type) {
        current = new Stretch(type);
    }

    /** Hardware may make vtype illegal if vl is kept while VLMAX changes. */
    void requireSameVlmax(VectorType type) {
        if (current.type != null && current.type.log2Ratio() != type.log2Ratio()) {
            throw new AssemblerException("a change from " + current.type + " to " + type + " cannot keep vl");
        }
    }

    VectorType require(Object instruction) {
        if (current.type == null) {
            throw new AssemblerException(instruction + " runs under an unknown vtype");
        }
        current.reliedOn = true;
        return current.type;
    }

    void forget() {
        set(null);
    }

    void unreachable() {
        forget();
        reachable = false;
    }

    void branchTo(Label label) {
        Stretch target = atLabel.computeIfAbsent(label, _ -> new Stretch(current.type));
        if (target.type != null && target.type.equals(current.type)) {
            current.successors.add(target);
        } else if (target.type != null) {
            withdrawType(target);
        }
    }

    void bind(Label label) {
        if (reachable) {
            branchTo(label);
        }
        reachable = true;
        current = atLabel.computeIfAbsent(label, _ -> new Stretch(null));
    }

    void reset() {
        atLabel.clear();
        forget();
        reachable = true;
    }

    /** From a stretch, and from all that got theirs through it. */
    private void withdrawType(Stretch first) {
        Deque<Stretch> pending = new ArrayDeque<>(List.of(first));
        while (!pending.isEmpty()) {
            Stretch stretch = pending.pop();
            if (stretch.reliedOn) {
                throw new AssemblerException("a loop entered with " + stretch.type + " comes round with " + current.type);
            }
            stretch.type = null;
            pending.addAll(stretch.successors);
            stretch.successors.clear();
        }
    }
}
