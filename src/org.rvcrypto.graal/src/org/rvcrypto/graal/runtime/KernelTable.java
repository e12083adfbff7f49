// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

import java.util.List;

/** The routines, and what there is to choose from for each. */
public interface KernelTable {
    List<RoutineId> routines();

    /** Best first. */
    List<Tier> tiers(RoutineId routine);
}
