// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue;

import java.util.List;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.Routine;

/**
 * One entry of the catalogue.
 *
 * @param roots the callers of its {@link ReplacedMethods}, which are compiled ahead of time
 * @param shortcuts those of the roots without which a call would reach kernels too, in more and smaller pieces
 * @param triggers the classes whose initialisation installs the roots; none if HotSpot's own stub stays until Graal compiles a caller
 * @param reliedOn what else the plugin assumes of the JDK: classes whose fields it reads, and as class.name the methods that fill them
 * @param kernels best first
 */
public record Intrinsic(Routine routine, List<JdkMethod> roots, List<JdkMethod> shortcuts, List<String> triggers, List<String> reliedOn,
        List<Kernel> kernels) {
    public String name() {
        return routine.publicName();
    }

    public boolean keepsHotSpotsStub() {
        return triggers.isEmpty();
    }
}
