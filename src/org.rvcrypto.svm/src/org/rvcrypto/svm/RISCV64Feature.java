// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm;

import com.oracle.graal.pointsto.meta.AnalysisMethod;
import com.oracle.svm.core.CPUFeatureAccess;
import com.oracle.svm.core.CalleeSavedRegisters;
import com.oracle.svm.core.ParsingReason;
import com.oracle.svm.core.RegisterDumper;
import com.oracle.svm.core.ReservedRegisters;
import com.oracle.svm.core.SubstrateOptions;
import com.oracle.svm.core.feature.InternalFeature;
import com.oracle.svm.core.graal.code.SubstrateBackend;
import com.oracle.svm.core.graal.code.SubstrateBackendFactory;
import com.oracle.svm.core.graal.code.SubstrateLoweringProviderFactory;
import com.oracle.svm.core.graal.code.SubstrateRegisterConfigFactory;
import com.oracle.svm.core.graal.code.SubstrateSuitesCreatorProvider;
import com.oracle.svm.core.graal.meta.SubstrateForeignCallsProvider;
import com.oracle.svm.core.graal.riscv64.RISCV64ReservedRegisters;
import com.oracle.svm.core.posix.UContextRegisterDumper;
import com.oracle.svm.core.snippets.SnippetRuntime;
import com.oracle.svm.core.util.UserError;
import com.oracle.svm.hosted.FeatureHandler;
import com.oracle.svm.hosted.FeatureImpl;
import com.oracle.svm.hosted.HostedConfiguration;
import com.oracle.svm.hosted.ImageClassLoader;
import com.oracle.svm.hosted.code.HostedDirectCallTrampolineSupport;
import com.oracle.svm.util.ReflectionUtil;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderConfiguration;
import jdk.graal.compiler.phases.common.FinalCanonicalizerPhase;
import jdk.graal.compiler.phases.common.RemoveOpaqueValuePhase;
import jdk.graal.compiler.phases.tiers.Suites;
import jdk.graal.compiler.phases.util.Providers;
import jdk.graal.compiler.replacements.TargetGraphBuilderPlugins;
import org.graalvm.collections.EconomicSet;
import org.graalvm.nativeimage.ImageSingletons;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.hosted.RuntimeClassInitialization;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.catalogue.ParserRules;
import org.rvcrypto.graal.lir.select.RISCV64SelectionPhase;
import org.rvcrypto.graal.runtime.RoutineId;
import org.rvcrypto.graal.runtime.Tier;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.selftest.KnownAnswer;
import org.rvcrypto.svm.backend.ImageBackend;
import org.rvcrypto.svm.backend.ImageLoweringProvider;
import org.rvcrypto.svm.backend.ImagePlugins;
import org.rvcrypto.svm.backend.ImageRegisterConfig;
import org.rvcrypto.svm.backend.SaveArea;
import org.rvcrypto.svm.kernels.KernelStubs;
import org.rvcrypto.svm.link.ImageLinking;
import org.rvcrypto.svm.runtime.AlignedRuntime;
import org.rvcrypto.svm.runtime.Baseline;
import org.rvcrypto.svm.runtime.Cpu;
import org.rvcrypto.svm.runtime.FloatRemainder;
import org.rvcrypto.svm.runtime.KernelSlots;
import org.rvcrypto.svm.runtime.PrimitiveCopy;
import org.rvcrypto.svm.runtime.SignalRegisters;

/** Puts the RISC-V back end and the kernels into the image builder. It is enabled by -H:Features, from the image's class path. */
public final class RISCV64Feature implements InternalFeature {
    private static final String STOCK_REGISTERS = "com.oracle.svm.core.posix.riscv64.RISCV64LinuxUContextRegisterDumper";
    private static final Set<String> STOCK_FEATURES = Set.of("com.oracle.svm.core.graal.riscv64.SubstrateRISCV64Feature",
            "com.oracle.svm.hosted.RISCV64CPUFeatureAccessFeature", STOCK_REGISTERS + "Feature");
    private static final String STOCK_MATH = "com.oracle.svm.core.jdk.Target_java_lang_Math";

    private Baseline baseline;
    private CpuTarget cpu;
    private KernelStubs stubs;

    /** This runs once the builder's features are listed and before any is called, so those for its LLVM route can be dropped. */
    @Override
    public boolean isInConfiguration(IsInConfigurationAccess access) {
        GraalVersion.check();
        UserError.guarantee(Platform.includedIn(Platform.LINUX_RISCV64.class), "rvcrypto builds images for linux-riscv64 only.");
        List<Object> features = ReflectionUtil.readField(FeatureHandler.class, "featureInstances",
                ((FeatureImpl.IsInConfigurationAccessImpl) access).getFeatureHandler());
        features.removeIf(feature -> STOCK_FEATURES.contains(feature.getClass().getName()));
        return true;
    }

    @Override
    public void afterRegistration(AfterRegistrationAccess access) {
        UserError.guarantee(!SubstrateOptions.PreserveFramePointer.getValue(),
                "rvcrypto's images keep no frame pointer: drop -H:+PreserveFramePointer.");
        UserError.guarantee(SubstrateOptions.SpawnIsolates.getValue(), "rvcrypto's images need a heap base: drop -H:-SpawnIsolates.");
        baseline = Baseline.chosen();
        cpu = CpuTarget.of(baseline.extensions());
        stubs = new KernelStubs();
        registerBackend();
        dropMathSubstitutions(((FeatureImpl.AfterRegistrationAccessImpl) access).getImageClassLoader());
        RuntimeClassInitialization.initializeAtBuildTime(KernelSlots.class.getPackageName(), Extension.class.getPackageName());
        RuntimeClassInitialization.initializeAtBuildTime(RoutineId.class, Tier.class, Tier.Part.class, KnownAnswer.class);
        Catalogue.ROUTINES.forEach(routine -> RuntimeClassInitialization.initializeAtBuildTime(routine.knownAnswer().cases().getClass()));
        ParserRules.classesOfPieces().forEach(RuntimeClassInitialization::initializeAtBuildTime);
        ImageSingletons.add(CPUFeatureAccess.class, new Cpu());
        ImageSingletons.add(RegisterDumper.class,
                new SignalRegisters((UContextRegisterDumper) ReflectionUtil.newInstance(ReflectionUtil.lookupClass(STOCK_REGISTERS))));
    }

    private void registerBackend() {
        ImageSingletons.add(ReservedRegisters.class, ReflectionUtil.newInstance(RISCV64ReservedRegisters.class));
        ImageSingletons.add(CalleeSavedRegisters.class, SaveArea.describe());
        ImageSingletons.add(SubstrateRegisterConfigFactory.class, (kind, metaAccess, target, _) -> new ImageRegisterConfig(kind, metaAccess, target));
        ImageSingletons.add(SubstrateBackendFactory.class, new SubstrateBackendFactory() {
            @Override
            public SubstrateBackend newBackend(Providers providers) {
                return new ImageBackend(providers, cpu, stubs);
            }
        });
        ImageSingletons.add(SubstrateLoweringProviderFactory.class, ImageLoweringProvider::new);
        ImageSingletons.add(SubstrateSuitesCreatorProvider.class, new SubstrateSuitesCreatorProvider());
        ImageSingletons.add(TargetGraphBuilderPlugins.class, (plugins, _) -> ImagePlugins.registerForSnippets(plugins));
        ImageLinking linking = new ImageLinking();
        ImageSingletons.add(HostedDirectCallTrampolineSupport.class, linking);
        HostedConfiguration.setInstanceIfEmpty(linking);
    }

    /** They turn sin, pow and the like into nodes that only x86 has code for. Without them the JDK's Java serves, as on AArch64. */
    private static void dropMathSubstitutions(ImageClassLoader loader) {
        EconomicSet<Class<?>> scanned = ReflectionUtil.readField(ImageClassLoader.class, "applicationClasses", loader);
        scanned.remove(loader.findClassOrFail(STOCK_MATH));
    }

    @Override
    public void registerInvocationPlugins(Providers providers, GraphBuilderConfiguration.Plugins plugins, ParsingReason reason) {
        ImagePlugins.register(plugins, cpu, stubs);
    }

    @Override
    public void registerForeignCalls(SubstrateForeignCallsProvider foreignCalls) {
        ownForeignCalls().forEach(foreignCalls::register);
    }

    private static List<SnippetRuntime.SubstrateForeignCallDescriptor> ownForeignCalls() {
        return Stream.concat(Stream.of(FloatRemainder.foreignCalls()), Stream.of(PrimitiveCopy.foreignCall())).toList();
    }

    @Override
    public void registerGraalPhases(Providers providers, Suites suites, boolean hosted) {
        // The quick build of -Ob has no final canonicalization for the phase to follow.
        if (suites.getLowTier().findPhase(FinalCanonicalizerPhase.class) != null) {
            suites.getLowTier().findPhase(RemoveOpaqueValuePhase.class).add(new RISCV64SelectionPhase(cpu));
        }
    }

    @Override
    public void beforeAnalysis(BeforeAnalysisAccess anyAccess) {
        FeatureImpl.BeforeAnalysisAccessImpl access = (FeatureImpl.BeforeAnalysisAccessImpl) anyAccess;
        stubs.beforeAnalysis(access);
        KeyStoreMetadata.register(access);
        for (SnippetRuntime.SubstrateForeignCallDescriptor call : ownForeignCalls()) {
            access.registerAsRoot((AnalysisMethod) call.findMethod(access.getMetaAccess()), true, "called from LIR");
        }
        if (baseline.needsAlignment()) {
            AlignedRuntime.denyMisalignedAccess(access);
        }
    }

    @Override
    public void beforeCompilation(BeforeCompilationAccess access) {
        stubs.beforeCompilation(((FeatureImpl.BeforeCompilationAccessImpl) access).getMetaAccess());
    }
}
