// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import jdk.graal.compiler.core.common.PermanentBailoutException;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.internal.module.Modules;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.hotspot.backend.KernelLinker;
import org.rvcrypto.graal.hotspot.backend.Platform;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.loader.Admission;
import org.rvcrypto.graal.loader.JdkPackages;
import org.rvcrypto.graal.loader.Loader;
import org.rvcrypto.graal.loader.Pins;
import org.rvcrypto.graal.loader.linux.JvmLibrary;
import org.rvcrypto.graal.loader.linux.Unavailable;
import org.rvcrypto.graal.runtime.Contract;
import org.rvcrypto.graal.runtime.KernelReport;
import org.rvcrypto.graal.runtime.Routine;

/** {@code --jit graal}: Graal and the product are modules of the boot layer, and HotSpot starts the compiler when it first wants it. */
final class TopTier {
    /** The kernels of the runtime, which has tested them, and which the prepared roots call too. */
    private record Linker(Admission jvm) implements KernelLinker {
        @Override
        public boolean vouchesFor(GraphBuilderContext builder, Routine routine) {
            if (!jvm.serves(routine)) {
                return false;
            }
            jvm.pins().methods(Pins.bit(routine)).forEach(builder.getGraph()::recordMethod);
            return true;
        }

        @Override
        public long address(Contract routine) {
            if (routine instanceof Routine intrinsic) {
                jvm.kernels().report().announce(intrinsic, jvm.kernels().runtime().choice(routine));
            }
            return jvm.address(routine);
        }

        @Override
        public long guard() {
            return jvm.guard();
        }

        @Override
        public List<Register> clobbers(Contract routine) {
            if (jvm.kernels().runtime().choice(routine) == null) {
                throw new PermanentBailoutException("no kernel of %s has passed its self-test", routine.publicName());
            }
            int written = jvm.kernels().clobbers(routine);
            return Kernel.USABLE.stream().filter(register -> (written >> register.encoding & 1) != 0).toList();
        }
    }

    private TopTier() {
    }

    /** Graal exports its packages to its own modules alone, and too many of them for a command line. */
    static void gainAccess() {
        Module product = TopTier.class.getModule();
        for (String name : List.of("jdk.graal.compiler", "jdk.internal.vm.ci")) {
            Module module = ModuleLayer.boot().findModule(name).orElseThrow();
            for (String each : module.getPackages()) {
                Modules.addExports(module, each, product);
            }
        }
        // HotSpot may start its compiler before the agent.
        Modules.addExports(Object.class.getModule(), "jdk.internal.module", JdkPackages.class.getModule());
        JdkPackages.open();
    }

    /** Repairs the VM. If that cannot be done, the application goes on with C1. */
    static Platform prepare() {
        try {
            Admission jvm = Admission.get();
            Platform.Deoptimizations counts = new Platform.Deoptimizations(jvm.library().address(JvmLibrary.FINISHED_DEOPTIMIZATIONS),
                    jvm.library().address(JvmLibrary.NEXT_DEOPTIMIZATION));
            return new Platform(jvm.kernels().extensions(), EnumSet.allOf(Routine.class), new Linker(jvm), counts, true, null);
        } catch (Unavailable e) {
            Loader.standDown();
            KernelReport.say("running without Graal and its kernels: " + e.getMessage());
            return new Platform(Extension.RV64GC, Set.of(), null, null, false, null);
        }
    }
}
