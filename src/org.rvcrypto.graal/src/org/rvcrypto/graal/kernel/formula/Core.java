// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.formula;

import java.util.List;
import java.util.stream.IntStream;

/**
 * What formulas are scheduled for. It runs in order, and has one unit each for memory and for vectors.
 *
 * @param window how many instructions ahead the scheduler looks
 * @param worksInBursts whether instructions of a kind should stand together, or else products beside other work, for a single multiplier
 */
public record Core(int issueWidth, int window, boolean worksInBursts) {
    public static final Core DUAL_ISSUE = new Core(2, 48, false);
    /** Keeps the order as written. */
    public static final Core UNSCHEDULED = new Core(1, 1, false);

    private static final int WINDOW_STEP = 4;
    private static final ScopedValue<Core> CHOSEN = ScopedValue.newInstance();

    /** For code that mostly multiplies. On the X60, any quicker instruction waits for the products and the loads before it. */
    public static Core inBursts(int window) {
        return new Core(2, window, true);
    }

    /** For the formulas that this code emits, whatever they ask for. */
    public void schedules(Runnable code) {
        ScopedValue.where(CHOSEN, this).run(code);
    }

    List<Core> shorterSighted() {
        return IntStream.iterate(window - WINDOW_STEP, shorter -> shorter >= 2 * WINDOW_STEP, shorter -> shorter - WINDOW_STEP)
                .mapToObj(shorter -> new Core(issueWidth, shorter, worksInBursts)).toList();
    }

    Core unlessOverruled() {
        return CHOSEN.orElse(this);
    }
}
