// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import jdk.internal.misc.VM;
import org.rvcrypto.graal.runtime.KernelReport;
import org.rvcrypto.graal.runtime.KernelRuntime;
import org.rvcrypto.graal.runtime.RoutineId;
import org.rvcrypto.graal.runtime.Settings;
import org.rvcrypto.graal.runtime.isa.CpuReport;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.loader.linux.CpuProbe;
import org.rvcrypto.graal.runtime.loader.linux.Gate;
import org.rvcrypto.graal.runtime.loader.linux.Stubs;
import org.rvcrypto.graal.runtime.loader.linux.Unavailable;

/** The kernels of this JVM, from the pack. Starting them needs JVMCI, but no repair: they can be tested before any method may call them. */
public final class JvmKernels {
    /** The product's folder, as a URI: a path that is not ASCII could not be given to a JVM in the C locale. */
    private static final String PRODUCT = "rvcrypto.product";
    private static final int JDK_VERSION = 25;

    /** A method reference would start the machinery of lambdas. */
    private static final class SystemProperties implements UnaryOperator<String> {
        @Override
        public String apply(String name) {
            return System.getProperty(name);
        }
    }

    private static volatile JvmKernels instance;

    private final Settings settings;
    private final Path product;
    private final HostVm vm;
    private final Stubs stubs;
    private final KernelPack pack;
    private final CpuReport cpu;
    private final KernelReport report;
    private final KernelRuntime runtime;

    private JvmKernels(Path product, HostVm vm) throws Unavailable {
        this.product = product;
        this.vm = vm;
        stubs = new Stubs(vm.backend().getCodeCache());
        pack = new KernelPack(Pack.open(product, KernelPack.NAME), stubs);
        settings = readSettings(pack.routines());
        Gate.open(stubs.install("rvcrypto gate", pack.helper(KernelPack.Helper.GATE)), vm.config(), vm.backend().getMetaAccess());
        cpu = CpuReport.ask(new CpuProbe(), settings.cpu());
        report = new KernelReport(settings, pack.routines());
        runtime = new KernelRuntime(pack, Extension.bits(extensions()), report);
        if (settings.count()) {
            report.publishCounts(pack);
        }
    }

    /** @throws Unavailable if a property is wrong */
    public static Settings readSettings(List<RoutineId> routines) throws Unavailable {
        try {
            return Settings.read(new SystemProperties(), routines);
        } catch (IllegalArgumentException e) {
            throw new Unavailable(e.getMessage());
        }
    }

    /** The first call starts JVMCI. */
    public static JvmKernels get() throws Unavailable {
        if (instance == null) {
            String architecture = System.getProperty("os.arch");
            if (Runtime.version().feature() != JDK_VERSION || !"riscv64".equals(architecture)) {
                throw new Unavailable("this is JDK " + Runtime.version().feature() + " on " + architecture + ", not JDK 25 on riscv64");
            } else if (!JdkPackages.open() || VM.getSavedProperty(PRODUCT) == null) {
                throw HostVm.withoutJvmci();
            }
            HostVm vm = HostVm.start();
            synchronized (HostVm.monitor()) {
                if (instance == null) {
                    instance = new JvmKernels(product(), vm);
                }
            }
        }
        return instance;
    }

    /** After {@link JdkPackages#open}. */
    public static Path product() {
        return Path.of(URI.create(VM.getSavedProperty(PRODUCT)));
    }

    public Settings settings() {
        return settings;
    }

    public List<RoutineId> routines() {
        return pack.routines();
    }

    public CpuReport cpu() {
        return cpu;
    }

    public Set<Extension> extensions() {
        return cpu.usable(settings.cpu());
    }

    public KernelRuntime runtime() {
        return runtime;
    }

    public KernelReport report() {
        return report;
    }

    /** For a routine that has a kernel. */
    long address(RoutineId routine) {
        return runtime.settle(routine).entry() + (settings.count() ? KernelPack.COUNTING_ENTRY - KernelPack.ENTRY : 0);
    }

    /** A bit for each integer register that the routine's kernel writes. */
    public int clobbers(RoutineId routine) {
        return pack.clobbers(routine, runtime.choice(routine).tier());
    }

    /** Returns where its code begins. */
    long installGuard() {
        return stubs.install("rvcrypto guard", pack.helper(extensions().contains(Extension.V) ? KernelPack.Helper.VECTOR_GUARD
                : KernelPack.Helper.GUARD));
    }

    List<long[]> placed() {
        return pack.placed();
    }

    HostVm vm() {
        return vm;
    }

    PackReader open(String name) throws Unavailable {
        return Pack.open(product, name);
    }

    byte[] repairCode() {
        return pack.helper(KernelPack.Helper.RETURN_FALSE);
    }
}
