// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve.field;

/** The range of each limb of a number but the highest, and the range of that one. Limbs are signed. */
public record Bounds(long low, long high, long topLow, long topHigh) {
    static Bounds within(long reach, long topReach) {
        return new Bounds(-reach, reach, -topReach, topReach);
    }

    Bounds plus(Bounds other) {
        return new Bounds(Math.addExact(low, other.low), Math.addExact(high, other.high), Math.addExact(topLow, other.topLow),
                Math.addExact(topHigh, other.topHigh));
    }

    Bounds times(int factor) {
        return factor < 0 ? new Bounds(-high, -low, -topHigh, -topLow).times(-factor) : new Bounds(Math.multiplyExact(low, factor),
                Math.multiplyExact(high, factor), Math.multiplyExact(topLow, factor), Math.multiplyExact(topHigh, factor));
    }

    boolean contains(Bounds other) {
        return low <= other.low && other.high <= high && topLow <= other.topLow && other.topHigh <= topHigh;
    }
}
