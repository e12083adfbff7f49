// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import jdk.graal.compiler.code.CompilationResult;
import jdk.graal.compiler.core.GraalCompiler;
import jdk.graal.compiler.core.common.CompilationIdentifier;
import jdk.graal.compiler.core.common.GraalOptions;
import jdk.graal.compiler.core.common.util.CompilationAlarm;
import jdk.graal.compiler.core.phases.HighTier;
import jdk.graal.compiler.debug.DebugContext;
import jdk.graal.compiler.hotspot.HotSpotBackend;
import jdk.graal.compiler.hotspot.HotSpotGraalCompilerFactory;
import jdk.graal.compiler.hotspot.HotSpotGraalOptionValues;
import jdk.graal.compiler.hotspot.HotSpotGraphBuilderPhase;
import jdk.graal.compiler.hotspot.meta.HotSpotProviders;
import jdk.graal.compiler.lir.asm.CompilationResultBuilderFactory;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderConfiguration;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugins;
import jdk.graal.compiler.options.OptionKey;
import jdk.graal.compiler.options.OptionValues;
import jdk.graal.compiler.phases.OptimisticOptimizations;
import jdk.graal.compiler.phases.PhaseSuite;
import jdk.graal.compiler.phases.common.FrameStateAssignmentPhase;
import jdk.graal.compiler.phases.tiers.HighTierContext;
import jdk.graal.compiler.phases.tiers.Suites;
import jdk.graal.compiler.printer.GraalDebugHandlersFactory;
import jdk.graal.compiler.replacements.StandardGraphBuilderPlugins;
import jdk.graal.compiler.vector.replacements.vectorapi.VectorAPIIntrinsics;
import jdk.vm.ci.code.InstalledCode;
import jdk.vm.ci.meta.DefaultProfilingInfo;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.TriState;
import jdk.vm.ci.runtime.JVMCI;
import org.graalvm.collections.EconomicMap;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.hotspot.backend.Platform;
import org.rvcrypto.graal.hotspot.backend.RISCV64Configuration;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.plugins.KernelHost;
import org.rvcrypto.graal.plugins.KernelPlugins;
import org.rvcrypto.graal.plugins.ParserRules;

/** Compiles single methods with the kernel plugins and installs them as their default code, in a JVM whose top tier stays C2. */
public final class RootCompiler {
    private final HotSpotBackend backend;
    private final OptionValues options;
    private final PhaseSuite<HighTierContext> parser = new PhaseSuite<>();
    private final Suites suites;

    /** Starts Graal, which takes seconds. The VM's code installer must work by the first {@link #install}. */
    public RootCompiler(Set<Extension> extensions, List<Choice> kernels, KernelHost host) {
        options = withoutOptimisationsThatRootsDoNotNeed(HotSpotGraalOptionValues.defaultOptions());
        backend = HotSpotGraalCompilerFactory.createCompiler("rvcrypto", JVMCI.getRuntime(), options,
                new RISCV64Configuration(new Platform(extensions, kernels, 0, true)))
                .getGraalRuntime().getHostBackend();

        GraphBuilderConfiguration.Plugins plugins = new GraphBuilderConfiguration.Plugins(new InvocationPlugins());
        KernelPlugins.register(plugins.getInvocationPlugins(), kernels, host);
        ParserRules.register(plugins, kernels, host, false);
        StandardGraphBuilderPlugins.registerConstantFieldLoadPlugin(plugins);
        RootParsing rules = new RootParsing();
        plugins.appendInlineInvokePlugin(rules);
        plugins.appendNodePlugin(rules);
        parser.appendPhase(new HotSpotGraphBuilderPhase(GraphBuilderConfiguration.getDefault(plugins).withEagerResolving(true)));

        suites = backend.getSuites().getDefaultSuites(options, backend.getTarget().arch).copy();
        suites.getMidTier().findPhase(FrameStateAssignmentPhase.class).add(new KeepInstalledPhase());
    }

    /** Compiled callers of the method's former code, and the interpreter, move over by themselves. */
    public InstalledCode install(Method javaMethod) {
        HotSpotProviders providers = backend.getProviders();
        ResolvedJavaMethod method = providers.getMetaAccess().lookupJavaMethod(javaMethod);
        method.getDeclaringClass().initialize();
        CompilationIdentifier id = backend.getCompilationIdentifier(method);
        try (DebugContext debug = new DebugContext.Builder(options, new GraalDebugHandlersFactory(providers.getSnippetReflection())).build();
                DebugContext.Activation _ = debug.activate()) {
            StructuredGraph graph = new StructuredGraph.Builder(options, debug).method(method).compilationId(id).profileProvider(null).build();
            CompilationResult result = new GraalCompiler.Request<>(graph, method, providers, backend, parser, OptimisticOptimizations.NONE,
                    DefaultProfilingInfo.get(TriState.UNKNOWN), suites, backend.getSuites().getDefaultLIRSuites(options), new CompilationResult(id),
                    CompilationResultBuilderFactory.Default, false).execute();
            return backend.createDefaultInstalledCode(debug, method, result);
        }
    }

    /** A root is a few checks around a kernel, and each phase that is off is code that a slow board need not load. */
    private static OptionValues withoutOptimisationsThatRootsDoNotNeed(OptionValues defaults) {
        EconomicMap<OptionKey<?>, Object> changes = OptionValues.newOptionMap();
        for (OptionKey<Boolean> option : List.of(HighTier.Options.Inline, GraalOptions.PartialEscapeAnalysis, GraalOptions.OptReadElimination,
                GraalOptions.FullUnroll, GraalOptions.PartialUnroll, GraalOptions.LoopPeeling, GraalOptions.LoopUnswitch,
                GraalOptions.SpeculativeGuardMovement, GraalOptions.LoopPredication,
                GraalOptions.EarlyGVN, GraalOptions.ReassociateExpressions, GraalOptions.MatchExpressions,
                GraalOptions.InlineVTableStubs, VectorAPIIntrinsics.Options.OptimizeVectorAPI)) {
            changes.put(option, false);
        }
        // A slow board is no reason to give a compilation up.
        changes.put(CompilationAlarm.Options.CompilationExpirationPeriod, 0.0);
        changes.put(CompilationAlarm.Options.CompilationNoProgressPeriod, 0.0);
        return new OptionValues(defaults, changes);
    }
}
