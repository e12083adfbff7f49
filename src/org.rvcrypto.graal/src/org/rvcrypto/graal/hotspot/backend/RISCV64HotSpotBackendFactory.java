// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import jdk.graal.compiler.hotspot.GraalHotSpotVMConfig;
import jdk.graal.compiler.hotspot.HotSpotBackend;
import jdk.graal.compiler.hotspot.HotSpotGraalRuntimeProvider;
import jdk.graal.compiler.hotspot.HotSpotReplacementsImpl;
import jdk.graal.compiler.hotspot.meta.AddressLoweringHotSpotSuitesProvider;
import jdk.graal.compiler.hotspot.meta.HotSpotHostForeignCallsProvider;
import jdk.graal.compiler.hotspot.meta.HotSpotLoweringProvider;
import jdk.graal.compiler.hotspot.meta.HotSpotMetaAccessExtensionProvider;
import jdk.graal.compiler.hotspot.meta.HotSpotPlatformConfigurationProvider;
import jdk.graal.compiler.hotspot.meta.HotSpotProviders;
import jdk.graal.compiler.hotspot.meta.HotSpotRegistersProvider;
import jdk.graal.compiler.hotspot.meta.HotSpotSnippetReflectionProvider;
import jdk.graal.compiler.hotspot.meta.HotSpotSuitesProvider;
import jdk.graal.compiler.hotspot.riscv64.RISCV64HotSpotSuitesCreator;
import jdk.graal.compiler.hotspot.word.HotSpotWordTypes;
import jdk.graal.compiler.nodes.gc.BarrierSet;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderConfiguration;
import jdk.graal.compiler.options.OptionValues;
import jdk.graal.compiler.phases.PhaseSuite;
import jdk.graal.compiler.phases.common.RemoveOpaqueValuePhase;
import jdk.graal.compiler.phases.tiers.CompilerConfiguration;
import jdk.graal.compiler.phases.tiers.HighTierContext;
import jdk.graal.compiler.phases.tiers.Suites;
import jdk.graal.compiler.phases.tiers.SuitesCreator;
import jdk.vm.ci.code.Architecture;
import jdk.vm.ci.code.RegisterConfig;
import jdk.vm.ci.code.TargetDescription;
import jdk.vm.ci.hotspot.HotSpotConstantReflectionProvider;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.catalogue.KernelPlugins;
import org.rvcrypto.graal.catalogue.ParserRules;
import org.rvcrypto.graal.family.array.ArrayPlugins;
import org.rvcrypto.graal.lir.RISCV64AddressNode;
import org.rvcrypto.graal.lir.plugins.MathPlugins;
import org.rvcrypto.graal.lir.plugins.StockPlugins;
import org.rvcrypto.graal.lir.select.RISCV64SelectionPhase;

/** Takes from Graal's placeholder for riscv64 what is real in it, the foreign calls and the stock plugins, and supplies the rest. */
final class RISCV64HotSpotBackendFactory extends jdk.graal.compiler.hotspot.riscv64.RISCV64HotSpotBackendFactory {
    private final CompilationTarget compilingFor;

    RISCV64HotSpotBackendFactory(CompilationTarget compilingFor) {
        this.compilingFor = compilingFor;
    }

    @Override
    protected HotSpotBackend createBackend(GraalHotSpotVMConfig config, HotSpotGraalRuntimeProvider runtime, HotSpotProviders providers) {
        return new RISCV64HotSpotBackend(config, runtime, providers, new CpuTarget(providers.getCodeCache().getTarget(), compilingFor.extensions()),
                compilingFor);
    }

    @Override
    protected GraphBuilderConfiguration.Plugins createGraphBuilderPlugins(HotSpotGraalRuntimeProvider runtime, CompilerConfiguration configuration,
            GraalHotSpotVMConfig config, TargetDescription target, HotSpotConstantReflectionProvider constants,
            HotSpotHostForeignCallsProvider foreignCalls, MetaAccessProvider metaAccess, HotSpotSnippetReflectionProvider snippetReflection,
            HotSpotReplacementsImpl replacements, HotSpotWordTypes words, OptionValues options, BarrierSet barriers) {
        GraphBuilderConfiguration.Plugins stock = super.createGraphBuilderPlugins(runtime, configuration, config, target, constants, foreignCalls,
                metaAccess, snippetReflection, replacements, words, options, barriers);
        // Snippets need the plugins for Graal's own methods, and HotSpot vouches only for classes of the JDK's loaders.
        stock.getInvocationPlugins().registerIntrinsificationPredicate(type -> type.getName().startsWith("Ljdk/graal/compiler/"));
        StockPlugins plugins = new StockPlugins(stock.getInvocationPlugins(), CpuTarget.of(compilingFor.extensions()));
        GraphBuilderConfiguration.Plugins all = new GraphBuilderConfiguration.Plugins(stock, plugins);
        if (compilingFor.installs()) {
            plugins.defer(() -> {
                MathPlugins.register(plugins);
                ArrayPlugins.register(plugins);
                KernelPlugins.register(plugins, compilingFor.kernels());
            });
            ParserRules.register(all, compilingFor.kernels(), false);
        }
        return all;
    }

    @Override
    protected Value[] createNativeABICallerSaveRegisters(GraalHotSpotVMConfig config, RegisterConfig registerConfig) {
        return RISCV64HotSpotRegisterConfig.destroyedByC();
    }

    @Override
    protected HotSpotLoweringProvider createLowerer(HotSpotGraalRuntimeProvider runtime, MetaAccessProvider metaAccess,
            HotSpotHostForeignCallsProvider foreignCalls, HotSpotRegistersProvider registers, HotSpotConstantReflectionProvider constants,
            HotSpotPlatformConfigurationProvider platform, HotSpotMetaAccessExtensionProvider metaAccessExtension, TargetDescription target) {
        return new RISCV64HotSpotLoweringProvider(runtime, metaAccess, foreignCalls, registers, constants, platform, metaAccessExtension, target);
    }

    @Override
    protected HotSpotSuitesProvider createSuites(GraalHotSpotVMConfig config, HotSpotGraalRuntimeProvider runtime,
            CompilerConfiguration configuration,
            GraphBuilderConfiguration.Plugins plugins, HotSpotRegistersProvider registers, OptionValues options) {
        SuitesCreator stock = new RISCV64HotSpotSuitesCreator(configuration, plugins);
        CpuTarget cpu = CpuTarget.of(compilingFor.extensions());
        return new AddressLoweringHotSpotSuitesProvider(stock, config, runtime, RISCV64AddressNode.loweringPhase(cpu)) {
            /** Without Graal's test of its graph encoder, which HotSpot does not use, and which cannot hold the states of a call of glue. */
            @Override
            protected PhaseSuite<HighTierContext> createGraphBuilderSuite() {
                return defaultSuitesCreator.getDefaultGraphBuilderSuite().copy();
            }

            @Override
            public Suites createSuites(OptionValues suiteOptions, Architecture architecture) {
                Suites suites = super.createSuites(suiteOptions, architecture);
                suites.getHighTier().prependPhase(new EntryPollPhase(compilingFor));
                suites.getLowTier().findPhase(RemoveOpaqueValuePhase.class).add(new RISCV64SelectionPhase(cpu));
                return suites;
            }
        };
    }
}
