// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

import java.util.List;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * What the choice needs to know of a kernel.
 *
 * @param needs as {@link Extension#bits} gives them
 * @param parts the kernels of other routines that this one is made of
 */
public record Tier(String name, long needs, List<Part> parts) {
    /** The most parts that a kernel calls. It finds their addresses in t3 and the next. */
    public static final int MOST_CALLED = 3;

    /** @param kernel the one that must be chosen for that routine, or null to call whichever is */
    public record Part(RoutineId routine, String kernel) {
        public boolean isCalled() {
            return kernel == null;
        }
    }
}
