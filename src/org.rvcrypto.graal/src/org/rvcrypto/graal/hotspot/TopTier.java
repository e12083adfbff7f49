// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot;

import java.util.List;
import jdk.graal.compiler.core.common.PermanentBailoutException;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.internal.module.Modules;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.hotspot.backend.CompilationTarget;
import org.rvcrypto.graal.hotspot.backend.KernelLinker;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.KernelReport;
import org.rvcrypto.graal.runtime.RoutineId;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.loader.Admission;
import org.rvcrypto.graal.runtime.loader.JdkPackages;
import org.rvcrypto.graal.runtime.loader.Loader;
import org.rvcrypto.graal.runtime.loader.linux.JvmLibrary;
import org.rvcrypto.graal.runtime.loader.linux.Unavailable;

/** {@code --jit graal}: Graal and the product are modules of the boot layer, and HotSpot starts the compiler when it first wants it. */
final class TopTier {
    /** The kernels of the runtime, which has tested them, and which the prepared roots call too. */
    private record Linker(Admission jvm) implements KernelLinker {
        @Override
        public boolean vouchesFor(GraphBuilderContext builder, Contract routine) {
            if (!jvm.serves(Catalogue.id(routine))) {
                return false;
            }
            jvm.pins().methods(Catalogue.id(routine).bit()).forEach(builder.getGraph()::recordMethod);
            return true;
        }

        @Override
        public long address(Contract routine) {
            RoutineId id = Catalogue.id(routine);
            if (id.isIntrinsic()) {
                jvm.kernels().report().announce(id, jvm.kernels().runtime().choice(id));
            }
            return jvm.address(id.index());
        }

        @Override
        public void keepInterpreted(ResolvedJavaMethod method) {
            ((HotSpotResolvedJavaMethod) method).setNotInlinableOrCompilable();
        }

        @Override
        public long guard() {
            return jvm.guard();
        }

        @Override
        public List<Register> clobbers(Contract routine) {
            if (jvm.kernels().runtime().choice(Catalogue.id(routine)) == null) {
                throw new PermanentBailoutException("no kernel of %s has passed its self-test", routine.publicName());
            }
            int written = jvm.kernels().clobbers(Catalogue.id(routine));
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
    static CompilationTarget prepare() {
        try {
            Admission jvm = Admission.get();
            CompilationTarget.Deoptimizations counts = new CompilationTarget.Deoptimizations(jvm.library()
                    .address(JvmLibrary.FINISHED_DEOPTIMIZATIONS),
                    jvm.library().address(JvmLibrary.NEXT_DEOPTIMIZATION));
            return new CompilationTarget(jvm.kernels().extensions(), new Linker(jvm), counts, true, null);
        } catch (Unavailable e) {
            Loader.standDown();
            KernelReport.say("running without Graal and its kernels: " + e.getMessage());
            return new CompilationTarget(Extension.RV64GC, null, null, false, null);
        }
    }
}
