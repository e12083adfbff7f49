// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.lattice;

import org.rvcrypto.graal.kernel.formula.Term;

/** The high and the low bits of ML-DSA's coefficients, and the checks of their size. None branches. */
record Rounding(Group group, int lowRange) {
    /** What a coefficient that is too large adds to the count of hints, which is more than any signature may have. */
    private static final int PENALTY = 256;

    /** The high part counts steps of twice the range. The low part has a sign. */
    record Parts(Term high, Term low) {
    }

    /** The value is from 0 up to q. */
    Term high(Term value) {
        Term steps = steps(value);
        return steps.minus(group.ifNegative(group.minus(highs() - 1, steps), highs()));
    }

    /** The highest step is q - 1, which counts as -1. */
    Parts split(Term value) {
        Term steps = steps(value);
        Term wraps = group.minus(highs() - 1, steps).shiftSigned(Integer.SIZE - 1);
        return new Parts(steps.minus(group.and(wraps, highs())), value.minus(steps.times(group.number(2 * lowRange))).plus(wraps));
    }

    /** The high part next to the value's own, on the side of its low part, if the hint is 1. */
    Term hinted(Term value, Term hint) {
        Parts parts = split(value);
        Term moved = parts.high.plus(group.plus(group.ifNegative(group.minus(0, parts.low), 2), -1).times(hint));
        return moved.plus(group.ifNegative(moved, highs())).minus(group.ifNegative(group.minus(highs() - 1, moved), highs()));
    }

    /** From 0 up to q, to the nearest to zero. */
    Term centred(Term value) {
        return value.minus(group.ifNegative(group.minus(group.q / 2, value), group.q));
    }

    /** Zero if the value lies nearer to zero than the bound. */
    Term penalty(Term value, int bound) {
        return group.ifNegative(group.minus(bound - 1, value).or(group.plus(value, bound - 1)), PENALTY);
    }

    private Term steps(Term value) {
        return group.quotient(group.plus(value, lowRange - 1), 2 * lowRange);
    }

    private int highs() {
        return group.q / (2 * lowRange);
    }
}
