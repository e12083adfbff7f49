// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

import java.util.List;

/**
 * A kernel that a CPU can run.
 *
 * @param tier its place among the routine's tiers
 * @param name the tier's or, for one that calls others, theirs with a + between them
 * @param callees the routines whose chosen kernels it calls
 */
public record Choice(int tier, String name, List<RoutineId> callees) {
}
