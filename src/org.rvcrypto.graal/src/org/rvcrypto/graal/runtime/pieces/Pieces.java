// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.pieces;

/**
 * What the families' pieces share. They cut the calls that the JDK does not bound, so that a safepoint never waits long. A plugin puts the
 * loop that has its JDK method's parameters in that one's place, and Graal inlines it.
 *
 * <p>The loops are bytecode so that they have frame states of their own: after a deoptimization the interpreter goes on at the next piece,
 * where a loop inside a plugin would start over. That is also the only time that the body of a piece runs, since it has a plugin too.
 */
public final class Pieces {
    public static final int BYTES = 1 << 20;

    private Pieces() {
    }

    /** Becomes a hint that the branch is cold. */
    public static boolean isRare(boolean condition) {
        return condition;
    }

    /** Becomes a safepoint, which Graal would otherwise drop from a counted loop. */
    public static void poll() {
    }
}
