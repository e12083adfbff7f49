// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jdk.graal.compiler.code.CompilationResult;
import jdk.graal.compiler.core.common.CompilationIdentifier;
import jdk.graal.compiler.core.common.spi.ForeignCallLinkage;
import jdk.graal.compiler.debug.DebugContext;
import jdk.graal.compiler.graph.Graph;
import jdk.graal.compiler.hotspot.HotSpotGraalCompiler;
import jdk.graal.compiler.hotspot.HotSpotGraalCompilerFactory;
import jdk.graal.compiler.hotspot.meta.HotSpotProviders;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.options.OptionValues;
import jdk.graal.compiler.phases.tiers.Suites;
import jdk.internal.misc.Unsafe;
import jdk.vm.ci.code.CompiledCode;
import jdk.vm.ci.code.InstalledCode;
import jdk.vm.ci.code.TargetDescription;
import jdk.vm.ci.code.site.Call;
import jdk.vm.ci.code.site.Infopoint;
import jdk.vm.ci.hotspot.HotSpotCodeCacheProvider;
import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import jdk.vm.ci.hotspot.riscv64.RISCV64HotSpotRegisterConfig;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.SpeculationLog;
import jdk.vm.ci.runtime.JVMCI;
import jdk.vm.ci.runtime.JVMCIBackend;
import jdk.vm.ci.runtime.JVMCICompiler;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.catalogue.Settings;
import org.rvcrypto.graal.hotspot.backend.Platform;
import org.rvcrypto.graal.hotspot.backend.RISCV64Configuration;
import org.rvcrypto.graal.isa.Extension;

/**
 * Compiles this JVM's own methods for RISC-V, as the top tier would, with Graal's assertions on if the tests have them on. Nothing is
 * installed. Offsets and addresses are the host VM's, so the code is good for reading only.
 */
public final class HostCompiler {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private final HotSpotGraalCompiler compiler;
    private final OptionValues options;

    /** Pretends to install stubs, whose addresses compiled methods need. */
    private static final class CodeCache extends HotSpotCodeCacheProvider {
        CodeCache(HotSpotJVMCIRuntime runtime, TargetDescription target) {
            super(runtime, target, new RISCV64HotSpotRegisterConfig(target, true, true));
        }

        @Override
        public InstalledCode installCode(ResolvedJavaMethod method, CompiledCode code, InstalledCode into, SpeculationLog log, boolean isDefault) {
            return new InstalledCode("stub") {
                @Override
                public long getStart() {
                    return 1 << 20;
                }
            };
        }
    }

    public HostCompiler(Set<Extension> extensions) {
        HotSpotJVMCIRuntime runtime = (HotSpotJVMCIRuntime) JVMCI.getRuntime();
        CpuTarget cpu = CpuTarget.of(extensions);
        // Verifying the whole graph after each phase takes most of the time, and checks Graal more than us.
        options = new OptionValues(new OptionValues(OptionValues.newOptionMap()), Graph.Options.VerifyGraalGraphs, false);
        Platform platform = new Platform(extensions, Choice.forTarget(cpu, Settings.read(_ -> null)), 1 << 20, true);

        // Graal takes its target from JVMCI's code cache, once, while it starts.
        JVMCIBackend host = runtime.getHostJVMCIBackend();
        long field = UNSAFE.objectFieldOffset(JVMCIBackend.class, "codeCache");
        Object original = UNSAFE.getAndSetReference(host, field, new CodeCache(runtime, cpu.description()));
        try {
            compiler = HotSpotGraalCompilerFactory.createCompiler("host", runtime, options, new RISCV64Configuration(platform));
        } finally {
            UNSAFE.putReference(host, field, original);
        }
    }

    public static List<String> stubsCalledBy(CompilationResult method) {
        List<String> stubs = new ArrayList<>();
        for (Infopoint site : method.getInfopoints()) {
            if (site instanceof Call call && call.target instanceof ForeignCallLinkage linkage) {
                stubs.add(linkage.getDescriptor().getName());
            }
        }
        return stubs;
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
