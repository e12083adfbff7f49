// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import java.lang.reflect.Executable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jdk.graal.compiler.code.CompilationResult;
import jdk.graal.compiler.core.common.CompilationIdentifier;
import jdk.graal.compiler.debug.DebugContext;
import jdk.graal.compiler.graph.Graph;
import jdk.graal.compiler.hotspot.HotSpotGraalCompiler;
import jdk.graal.compiler.hotspot.meta.HotSpotProviders;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.options.OptionValues;
import jdk.graal.compiler.phases.tiers.Suites;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.runtime.JVMCICompiler;
import org.rvcrypto.graal.hotspot.backend.CompilationTarget;
import org.rvcrypto.graal.hotspot.backend.KernelLinker;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.prepare.CrossCompiler;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Compiles this JVM's own methods for RISC-V, as the top tier would, with Graal's assertions on if the tests have them on. Nothing is
 * installed. Offsets and addresses are the host VM's, so the code is good for reading only.
 */
public final class HostCompiler {
    private final HotSpotGraalCompiler compiler;
    private final OptionValues options;
    private final Set<Contract> called = new HashSet<>();

    public HostCompiler(Set<Extension> extensions) {
        // Verifying the whole graph after each phase takes most of the time, and checks Graal more than us.
        options = new OptionValues(new OptionValues(OptionValues.newOptionMap()), Graph.Options.VerifyGraalGraphs, false);
        KernelLinker kernels = new KernelLinker() {
            @Override
            public boolean vouchesFor(GraphBuilderContext builder, Contract routine) {
                return true;
            }

            @Override
            public long address(Contract routine) {
                called.add(routine);
                return 1 << 20;
            }

            @Override
            public long guard() {
                return 2 << 20;
            }

            @Override
            public List<Register> clobbers(Contract routine) {
                return Kernel.USABLE;
            }
        };
        compiler = CrossCompiler.start(new CompilationTarget(extensions, kernels,
                new CompilationTarget.Deoptimizations(1 << 20, 2 << 20),
                true, null), options);
    }

    /** The routines whose kernels the method's code calls. */
    public Set<Contract> kernelsCalledBy(Executable executable) {
        called.clear();
        compile(executable);
        return Set.copyOf(called);
    }

    public CompilationResult compile(Executable executable) {
        HotSpotProviders providers = compiler.getGraalRuntime().getHostProviders();
        ResolvedJavaMethod method = providers.getMetaAccess().lookupJavaMethod(executable);
        method.getDeclaringClass().initialize();
        CompilationIdentifier id = compiler.getGraalRuntime().getHostBackend().getCompilationIdentifier(method);
        try (DebugContext debug = new DebugContext.Builder(options, compiler.getDebugHandlersFactories()).build();
                DebugContext.Activation _ = debug.activate()) {
            // With no profile and every class resolved, no path is left to the interpreter.
            StructuredGraph graph = compiler.createGraph(method, JVMCICompiler.INVOCATION_ENTRY_BCI, null, id, options, debug);
            Suites suites = providers.getSuites().getDefaultSuites(options, providers.getCodeCache().getTarget().arch);
            return compiler.compile(graph, false, false, true, id, debug, suites);
        }
    }
}
