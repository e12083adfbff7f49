// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import jdk.internal.module.Modules;
import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;
import jdk.vm.ci.runtime.JVMCI;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.catalogue.KernelReport;
import org.rvcrypto.graal.catalogue.Settings;
import org.rvcrypto.graal.catalogue.selftest.Outcome;
import org.rvcrypto.graal.hotspot.backend.Platform;
import org.rvcrypto.graal.hotspot.linux.InstallerRepair;
import org.rvcrypto.graal.hotspot.linux.Syscalls;
import org.rvcrypto.graal.hotspot.linux.Unavailable;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.array.ArrayRoutine;

/** {@code --jit graal}: Graal and the product are modules of the boot layer, and HotSpot starts the compiler when it first wants it. */
public final class TopTier {
    private static final List<String> COLLECTORS = List.of("UseG1GC", "UseParallelGC", "UseSerialGC");

    private TopTier() {
    }

    /** The agent calls this before main. It ends a JVM whose collector has no barriers here, rather than let it run without a top tier. */
    public static void admit() {
        gainAccess();
        if (!hasKnownCollector()) {
            say("--jit graal works with the G1, Parallel and Serial collectors only: JVMCI has no barriers for the others on RISC-V");
            Runtime.getRuntime().halt(1);
        }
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
        JdkPackages.open();
    }

    /** Repairs the VM. If that cannot be done, the application goes on with C1. */
    static Platform prepare() {
        Settings settings;
        try {
            settings = Settings.read(System::getProperty);
        } catch (IllegalArgumentException e) {
            return unavailable(e.getMessage());
        }
        try {
            InstallerRepair repair = HostVm.inspect(settings);
            repair.apply();
            Set<Extension> extensions = Syscalls.probeCpu().usable(settings.cpu());
            Set<Extension> forJava = withTestedArrayKernels(extensions);
            List<Choice> best = Choice.forTarget(CpuTarget.of(extensions), settings);
            best.forEach(new KernelReport(settings)::add);
            List<Choice> kernels = new TestedKernels(CpuTarget.of(extensions)).attachTo(best);
            return new Platform(forJava, settings.count() ? new CallCounters().attachTo(kernels) : kernels, repair.deoptimizationCount(), true);
        } catch (Unavailable e) {
            return unavailable(e.getMessage());
        }
    }

    /** The back end picks its array kernels by these extensions. So it loses those that a failed kernel needs, and then picks the next. */
    private static Set<Extension> withTestedArrayKernels(Set<Extension> extensions) throws Unavailable {
        Set<Extension> trusted = EnumSet.copyOf(extensions);
        ArrayRoutine[] routines = ArrayRoutine.values();
        for (int i = 0; i < routines.length; i++) {
            Outcome outcome = SelfTest.of(routines[i], CpuTarget.of(trusted));
            if (outcome.passed() == null) {
                throw new Unavailable("every kernel of " + outcome.routine() + " failed its self-test");
            } else if (outcome.hasFailures()) {
                KernelReport.heed(outcome);
                routines[i].kernels().stream().filter(kernel -> outcome.failed().contains(kernel.name()))
                        .forEach(kernel -> trusted.removeAll(kernel.needs()));
                // The routines before this one now get other kernels too.
                i = -1;
            }
        }
        return trusted;
    }

    private static Platform unavailable(String reason) {
        say("running without Graal and its kernels: " + reason);
        return new Platform(Extension.RV64GC, List.of(), 0, false);
    }

    private static boolean hasKnownCollector() {
        try {
            HotSpotVMConfigAccess flags = new HotSpotVMConfigAccess(((HotSpotJVMCIRuntime) JVMCI.getRuntime()).getConfigStore());
            return COLLECTORS.stream().anyMatch(name -> flags.getFlag(name, Boolean.class, false));
        } catch (InternalError e) {
            // HotSpot turns JVMCI off under Shenandoah.
            return false;
        }
    }

    private static void say(String message) {
        System.err.println("rvcrypto: " + message);
    }
}
