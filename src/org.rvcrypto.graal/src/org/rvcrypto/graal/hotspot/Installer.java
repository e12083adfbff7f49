// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import jdk.graal.compiler.debug.GraalError;
import jdk.vm.ci.code.InstalledCode;
import jdk.vm.ci.common.JVMCIError;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.catalogue.Intrinsic;
import org.rvcrypto.graal.catalogue.JdkMethod;
import org.rvcrypto.graal.catalogue.KernelReport;
import org.rvcrypto.graal.catalogue.Settings;
import org.rvcrypto.graal.hotspot.linux.Syscalls;
import org.rvcrypto.graal.hotspot.linux.Unavailable;
import org.rvcrypto.graal.isa.Extension;

/**
 * Puts the kernels in place and keeps them there. The agent drives it from one thread, through interfaces of the JDK: {@link #accept} for
 * each JDK class that comes into use, and {@link #run} now and then.
 */
public final class Installer implements Consumer<String>, Runnable {
    private final Settings settings;
    private final CallCounters counters = new CallCounters();
    private final TestedKernels tested;
    private final List<Choice> kernels;
    private final RootCompiler compiler;
    private final Map<JdkMethod, InstalledCode> installed = new ConcurrentHashMap<>();
    private final KernelReport report;

    private Installer(Settings settings, Set<Extension> extensions, List<Choice> chosen) {
        this.settings = settings;
        report = new KernelReport(settings);
        tested = new TestedKernels(CpuTarget.of(extensions));
        kernels = settings.count() ? counters.attachTo(tested.attachTo(chosen)) : tested.attachTo(chosen);
        compiler = new RootCompiler(extensions, kernels, tested);
    }

    /**
     * Returns null, and leaves Graal and the VM alone, if every intrinsic is disabled.
     *
     * @throws Unavailable if this JVM cannot run the kernels or a property is wrong
     */
    public static Installer start() throws Unavailable {
        JdkPackages.open();
        Settings settings;
        try {
            settings = Settings.read(System::getProperty);
        } catch (IllegalArgumentException e) {
            throw new Unavailable(e.getMessage());
        }
        Set<Extension> extensions = Syscalls.probeCpu().usable(settings.cpu());
        List<Choice> chosen = Choice.forTarget(CpuTarget.of(extensions), settings).stream()
                .filter(choice -> !choice.intrinsic().keepsHotSpotsStub()).toList();
        if (chosen.isEmpty()) {
            return null;
        }
        HostVm.inspect(settings).apply();
        return new Installer(settings, extensions, chosen);
    }

    /** Installs the intrinsics that the class with this binary name triggers. */
    @Override
    public void accept(String className) {
        for (Choice choice : kernels) {
            Intrinsic intrinsic = choice.intrinsic();
            if (className.equals(intrinsic.trigger()) && tested.of(choice.routine()).isPresent()
                    && intrinsic.roots().stream().allMatch(root -> installed.containsKey(root) || install(root))) {
                report.add(choice);
            }
        }
    }

    /** Brings back the roots that HotSpot has unloaded, invalidated, or replaced by a compilation that was already under way. */
    @Override
    public void run() {
        installed.forEach((root, code) -> {
            if (!code.isValid() && install(root)) {
                report.log(root + " is installed again");
            }
        });
    }

    private boolean install(JdkMethod root) {
        try {
            installed.put(root, compiler.install(root.reflect()));
            return true;
        } catch (RuntimeException | GraalError | JVMCIError e) {
            installed.remove(root);
            System.err.println("rvcrypto: " + root + " runs without its kernel: " + e.toString().lines().findFirst().orElse(""));
            if (settings.log()) {
                e.printStackTrace();
            }
            return false;
        }
    }
}
