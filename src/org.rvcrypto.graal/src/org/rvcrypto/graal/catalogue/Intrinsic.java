// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue;

import java.util.List;
import java.util.Optional;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Routine;

/**
 * One entry of the catalogue.
 *
 * @param methods what the plugin replaces: the form for arrays, then any for direct buffers
 * @param roots the callers of those methods, which {@code --jit crypto} compiles
 * @param trigger the class whose loading makes {@code --jit crypto} install the roots; null if that mode leaves HotSpot's own stub in place
 * @param kernels best first
 */
public record Intrinsic(Routine routine, List<JdkMethod> methods, List<JdkMethod> roots, String trigger, List<Kernel> kernels) {
    public String name() {
        return routine.hotSpotName();
    }

    public boolean keepsHotSpotsStub() {
        return trigger == null;
    }

    public Optional<Kernel> kernel(String kernelName) {
        return kernels.stream().filter(kernel -> kernel.name().equals(kernelName)).findFirst();
    }

    public Optional<Kernel> bestFor(CpuTarget target) {
        return kernels.stream().filter(kernel -> kernel.runsOn(target)).findFirst();
    }
}
