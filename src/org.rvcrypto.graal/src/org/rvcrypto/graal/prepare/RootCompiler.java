// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.graal.compiler.code.CompilationResult;
import jdk.graal.compiler.core.GraalCompiler;
import jdk.graal.compiler.core.common.CompilationIdentifier;
import jdk.graal.compiler.core.common.GraalOptions;
import jdk.graal.compiler.core.common.util.CompilationAlarm;
import jdk.graal.compiler.core.phases.HighTier;
import jdk.graal.compiler.debug.DebugContext;
import jdk.graal.compiler.hotspot.HotSpotBackend;
import jdk.graal.compiler.hotspot.HotSpotCompiledCodeBuilder;
import jdk.graal.compiler.hotspot.meta.HotSpotProviders;
import jdk.graal.compiler.lir.asm.CompilationResultBuilderFactory;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderConfiguration;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.InvocationPlugins;
import jdk.graal.compiler.options.OptionKey;
import jdk.graal.compiler.options.OptionValues;
import jdk.graal.compiler.phases.OptimisticOptimizations;
import jdk.graal.compiler.phases.PhaseSuite;
import jdk.graal.compiler.phases.common.FrameStateAssignmentPhase;
import jdk.graal.compiler.phases.tiers.HighTierContext;
import jdk.graal.compiler.phases.tiers.Suites;
import jdk.graal.compiler.printer.GraalDebugHandlersFactory;
import jdk.graal.compiler.vector.replacements.vectorapi.VectorAPIIntrinsics;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.hotspot.HotSpotCompiledCode;
import jdk.vm.ci.meta.DefaultProfilingInfo;
import jdk.vm.ci.meta.ResolvedJavaField;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.TriState;
import org.graalvm.collections.EconomicMap;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.catalogue.KernelPlugins;
import org.rvcrypto.graal.catalogue.ParserRules;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.hotspot.backend.CompilationTarget;
import org.rvcrypto.graal.hotspot.backend.KernelLinker;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.plugins.KernelHost;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.loader.Layout;
import org.rvcrypto.graal.runtime.loader.RootBinder;

/** Compiles roots with the kernel plugins for one layout, in a JVM whose own objects are laid out that way. */
public final class RootCompiler {
    /** Any kernel of a routine may come to serve. */
    private static final class AnyKernel implements KernelLinker {
        private static final Map<Contract, List<Register>> CLOBBERS = new HashMap<>();

        private final RootBinder.Kernels addresses;

        AnyKernel(RootBinder.Kernels addresses) {
            this.addresses = addresses;
        }

        /** Each root has a parser of its own. */
        @Override
        public boolean vouchesFor(GraphBuilderContext builder, Contract routine) {
            return false;
        }

        @Override
        public long address(Contract routine) {
            return addresses.address(Catalogue.id(routine).index());
        }

        @Override
        public long guard() {
            return addresses.guard();
        }

        @Override
        public List<Register> clobbers(Contract routine) {
            return ((Routine) routine).isWhole() ? Kernel.USABLE : CLOBBERS.computeIfAbsent(routine, _ -> routine.kernels().stream()
                    .flatMap(kernel -> kernel.assemble().clobbers().stream()).distinct().sorted().toList());
        }
    }

    /** Kernels at made-up addresses, so far apart. */
    public record Placeholders(long guard, long spacing) implements RootBinder.Kernels {
        @Override
        public long address(int routine) {
            return guard + spacing * (1 + routine);
        }
    }

    /** Graal's output, and what it took for granted. */
    public record Compiled(CompilationResult result, HotSpotCompiledCode code, Premises premises) {
    }

    private final OptionValues options = forRoots(new OptionValues(OptionValues.newOptionMap()));
    private final HotSpotBackend backend;

    /** @param addresses those that the code calls until it is bound */
    public RootCompiler(Layout layout, RootBinder.Kernels addresses) {
        backend = CrossCompiler.start(new CompilationTarget(layout.extensions(), new AnyKernel(addresses), null, true, layout), options)
                .getGraalRuntime().getHostBackend();
    }

    /** @param routines those whose plugins act */
    public Compiled compile(JdkMethod root, Set<Routine> routines) {
        HotSpotProviders providers = backend.getProviders();
        ResolvedJavaMethod method = providers.getMetaAccess().lookupJavaMethod(root.reflect());
        method.getDeclaringClass().initialize();
        Premises premises = new Premises();
        Suites suites = backend.getSuites().getDefaultSuites(options, backend.getTarget().arch).copy();
        suites.getMidTier().findPhase(FrameStateAssignmentPhase.class).add(new KeepInstalledPhase());
        suites.getLowTier().prependPhase(new MemoryAuditPhase(premises));
        CompilationIdentifier id = backend.getCompilationIdentifier(method);
        try (DebugContext debug = new DebugContext.Builder(options, new GraalDebugHandlersFactory(providers.getSnippetReflection())).build();
                DebugContext.Activation _ = debug.activate()) {
            StructuredGraph graph = new StructuredGraph.Builder(options, debug).method(method).compilationId(id).profileProvider(null).build();
            CompilationResult result = new GraalCompiler.Request<>(graph, method, providers, backend, parser(routines, premises),
                    OptimisticOptimizations.NONE, DefaultProfilingInfo.get(TriState.UNKNOWN), suites,
                    backend.getSuites().getDefaultLIRSuites(options), new CompilationResult(id), CompilationResultBuilderFactory.Default, false)
                    .execute();
            return new Compiled(result, HotSpotCompiledCodeBuilder.createCompiledCode(providers.getCodeCache(), method, null, result, options),
                    premises);
        }
    }

    private static PhaseSuite<HighTierContext> parser(Set<Routine> routines, Premises premises) {
        KernelHost host = new KernelHost() {
            @Override
            public boolean vouchesFor(GraphBuilderContext builder, Contract routine) {
                return routines.contains(routine);
            }

            @Override
            public ValueNode newBytes(GraphBuilderContext builder, ValueNode length) {
                return RootParsing.allocate(builder, builder.getMetaAccess().lookupJavaType(byte[].class), length);
            }

            @Override
            public ValueNode offsetOf(ResolvedJavaField field) {
                premises.fields().add(field);
                return KernelHost.super.offsetOf(field);
            }
        };
        GraphBuilderConfiguration.Plugins plugins = new GraphBuilderConfiguration.Plugins(new InvocationPlugins());
        KernelPlugins.register(plugins.getInvocationPlugins(), host);
        ParserRules inside = ParserRules.register(plugins, host, true);
        RootParsing rules = new RootParsing(premises);
        plugins.appendInlineInvokePlugin(rules);
        plugins.appendNodePlugin(rules);
        PhaseSuite<HighTierContext> parser = new PhaseSuite<>();
        parser.appendPhase(new RootParserPhase(GraphBuilderConfiguration.getDefault(plugins).withEagerResolving(true)
                .withOmitAssertions(true).withBytecodeExceptionMode(GraphBuilderConfiguration.BytecodeExceptionMode.OmitAll), inside::atEntry));
        return parser;
    }

    /** A root is a few checks around a kernel. Larger code would only take longer to install, in every process. */
    private static OptionValues forRoots(OptionValues defaults) {
        EconomicMap<OptionKey<?>, Object> changes = OptionValues.newOptionMap();
        for (OptionKey<Boolean> option : List.of(HighTier.Options.Inline, GraalOptions.PartialEscapeAnalysis, GraalOptions.OptReadElimination,
                GraalOptions.FullUnroll, GraalOptions.PartialUnroll, GraalOptions.LoopPeeling, GraalOptions.LoopUnswitch,
                GraalOptions.SpeculativeGuardMovement, GraalOptions.LoopPredication,
                GraalOptions.EarlyGVN, GraalOptions.ReassociateExpressions, GraalOptions.MatchExpressions,
                GraalOptions.InlineVTableStubs, VectorAPIIntrinsics.Options.OptimizeVectorAPI)) {
            changes.put(option, false);
        }
        // A slow machine is no reason to give a compilation up.
        changes.put(CompilationAlarm.Options.CompilationExpirationPeriod, 0.0);
        changes.put(CompilationAlarm.Options.CompilationNoProgressPeriod, 0.0);
        return new OptionValues(defaults, changes);
    }
}
