// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import java.util.Set;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.loader.Layout;

/**
 * What the back end compiles for.
 *
 * @param deoptimizations null for prepared code, which has no on-stack replacement
 * @param installs false in a JVM that cannot take our code, where every compilation gives up
 * @param prepared the layout of the other processes that the code is for, or null if it is for this one
 */
public record CompilationTarget(Set<Extension> extensions, KernelLinker kernels, Deoptimizations deoptimizations,
        boolean installs, Layout prepared) {
    /** The addresses of two numbers of HotSpot's: that of the last deoptimization that has finished, and that of the next one to begin. */
    public record Deoptimizations(long finished, long next) {
    }

    /** Such code names every number of the process in a {@link BindingSite}, and calls none of Graal's stubs. */
    boolean isPrepared() {
        return prepared != null;
    }
}
