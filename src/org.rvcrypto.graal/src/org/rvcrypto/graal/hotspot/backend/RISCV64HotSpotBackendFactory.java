// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import java.util.List;
import java.util.Set;
import jdk.graal.compiler.hotspot.GraalHotSpotVMConfig;
import jdk.graal.compiler.hotspot.HotSpotBackend;
import jdk.graal.compiler.hotspot.HotSpotGraalRuntimeProvider;
import jdk.graal.compiler.hotspot.meta.AddressLoweringHotSpotSuitesProvider;
import jdk.graal.compiler.hotspot.meta.HotSpotHostForeignCallsProvider;
import jdk.graal.compiler.hotspot.meta.HotSpotLoweringProvider;
import jdk.graal.compiler.hotspot.meta.HotSpotMetaAccessExtensionProvider;
import jdk.graal.compiler.hotspot.meta.HotSpotPlatformConfigurationProvider;
import jdk.graal.compiler.hotspot.meta.HotSpotProviders;
import jdk.graal.compiler.hotspot.meta.HotSpotRegistersProvider;
import jdk.graal.compiler.hotspot.meta.HotSpotSuitesProvider;
import jdk.graal.compiler.hotspot.riscv64.RISCV64HotSpotSuitesCreator;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderConfiguration;
import jdk.graal.compiler.options.OptionValues;
import jdk.graal.compiler.phases.common.LoopSafepointInsertionPhase;
import jdk.graal.compiler.phases.tiers.CompilerConfiguration;
import jdk.graal.compiler.phases.tiers.Suites;
import jdk.graal.compiler.phases.tiers.SuitesCreator;
import jdk.vm.ci.code.Architecture;
import jdk.vm.ci.code.RegisterConfig;
import jdk.vm.ci.code.TargetDescription;
import jdk.vm.ci.hotspot.HotSpotConstantReflectionProvider;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.lir.RISCV64AddressNode;

/** Takes from Graal's placeholder for riscv64 what is real in it, the foreign calls and the stock plugins, and supplies the rest. */
final class RISCV64HotSpotBackendFactory extends jdk.graal.compiler.hotspot.riscv64.RISCV64HotSpotBackendFactory {
    private final Set<Extension> extensions;
    private final List<Choice> kernels;

    RISCV64HotSpotBackendFactory(Set<Extension> extensions, List<Choice> kernels) {
        this.extensions = extensions;
        this.kernels = kernels;
    }

    @Override
    protected HotSpotBackend createBackend(GraalHotSpotVMConfig config, HotSpotGraalRuntimeProvider runtime, HotSpotProviders providers) {
        return new RISCV64HotSpotBackend(config, runtime, providers, new CpuTarget(providers.getCodeCache().getTarget(), extensions), kernels);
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
    protected HotSpotSuitesProvider createSuites(GraalHotSpotVMConfig config, HotSpotGraalRuntimeProvider runtime, CompilerConfiguration configuration,
            GraphBuilderConfiguration.Plugins plugins, HotSpotRegistersProvider registers, OptionValues options) {
        SuitesCreator stock = new RISCV64HotSpotSuitesCreator(configuration, plugins);
        return new AddressLoweringHotSpotSuitesProvider(stock, config, runtime, RISCV64AddressNode.loweringPhase()) {
            @Override
            public Suites createSuites(OptionValues suiteOptions, Architecture architecture) {
                Suites suites = super.createSuites(suiteOptions, architecture);
                suites.getMidTier().findPhase(LoopSafepointInsertionPhase.class).add(new ReturnPollPhase());
                return suites;
            }
        };
    }
}
