// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import java.util.Set;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.loader.Layout;
import org.rvcrypto.graal.runtime.Routine;

/**
 * What the back end compiles for.
 *
 * @param intrinsics those that get plugins
 * @param deoptimizationCount the address of HotSpot's count of finished deoptimizations, or 0, which rules out on-stack replacement
 * @param installs false in a JVM that cannot take our code, where every compilation gives up
 * @param prepared the layout of the other processes that the code is for, or null if it is for this one
 */
public record Platform(Set<Extension> extensions, Set<Routine> intrinsics, KernelLinker kernels, long deoptimizationCount, boolean installs,
        Layout prepared) {
    /** Such code names every number of the process in a {@link BindingSite}, and calls none of Graal's stubs. */
    boolean isPrepared() {
        return prepared != null;
    }
}
