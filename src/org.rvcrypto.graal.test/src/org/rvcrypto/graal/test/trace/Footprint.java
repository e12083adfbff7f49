// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.trace;

import static org.junit.Assert.assertTrue;
import static org.junit.Assert.fail;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** All that a call's timing can depend on, in order: the ways of its branches, its addresses, its vector lengths and what it divides. */
public final class Footprint {
    enum Aspect { BRANCH, JUMP_TARGET, ADDRESS, VL, MASK, DIVISION }

    private record Event(int position, Aspect aspect, long value) {
    }

    private final List<Event> events = new ArrayList<>();
    private int vectorDivision = -1;

    void add(int position, Aspect aspect, long value) {
        events.add(new Event(position, aspect, value));
    }

    /** Its operands are not followed, so it counts as a leak. */
    void addVectorDivision(int position) {
        vectorDivision = position;
    }

    /** The other call differed only in its secrets. */
    public void assertSameAs(Footprint other) {
        assertTrue(String.format("at 0x%x: a vector division may take a secret", vectorDivision), vectorDivision < 0);
        // Each call ends with the same return, so two footprints differ before either runs out.
        for (int i = 0; i < events.size(); i++) {
            Event mine = events.get(i);
            Event theirs = other.events.get(i);
            if (!mine.equals(theirs)) {
                fail(String.format("at 0x%x: the %s depends on a secret (0x%x or 0x%x)", mine.position(),
                        mine.aspect().name().toLowerCase(Locale.ROOT).replace('_', ' '), mine.value(), theirs.value()));
            }
        }
    }
}
