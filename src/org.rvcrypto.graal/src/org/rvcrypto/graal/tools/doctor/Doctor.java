// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools.doctor;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.runtime.KernelReport;
import org.rvcrypto.graal.runtime.Settings;
import org.rvcrypto.graal.runtime.isa.CpuReport;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.loader.Admission;
import org.rvcrypto.graal.runtime.loader.JvmKernels;
import org.rvcrypto.graal.runtime.loader.Pins;
import org.rvcrypto.graal.runtime.loader.linux.Unavailable;
import org.rvcrypto.graal.tools.ForeignProbe;

/**
 * {@code rvcrypto doctor}: takes the loader's steps in this JVM, short of installing a root, and prints what came of them. Its status is 1
 * if a kernel fails its self-test.
 */
public final class Doctor {
    private static final String MORE = "`rvcrypto doctor --verbose` lists every kernel, its self-test, and what is not constant-time.\n";

    private Doctor() {
    }

    public static void main(String[] arguments) {
        Settings settings;
        try {
            settings = JvmKernels.readSettings(Catalogue.IDS);
        } catch (Unavailable e) {
            KernelReport.say(e.getMessage());
            System.exit(1);
            return;
        }
        Diagnosis diagnosis = examine(settings);
        List<String> options = List.of(arguments);
        System.out.print(options.contains("--json") ? DoctorJson.of(diagnosis)
                : DoctorVerdict.of(diagnosis) + "\n" + (options.contains("--verbose") ? DoctorText.of(diagnosis) : MORE));
        if (diagnosis.selfTests().hasFailures()) {
            System.exit(1);
        }
    }

    private static Diagnosis examine(Settings settings) {
        String linux = System.getProperty("os.version");
        String cpuinfo = cpuinfo();
        try {
            JvmKernels kernels = JvmKernels.get();
            CpuFindings cpu = new CpuFindings(kernels.cpu(), settings.cpu(), linux, cpuinfo);
            return new Diagnosis(examineJvm(), cpu, settings, selfTest(kernels));
        } catch (Unavailable e) {
            CpuFindings cpu = new CpuFindings(CpuReport.ask(new ForeignProbe(), settings.cpu()), settings.cpu(), linux, cpuinfo);
            return new Diagnosis(examineJvm(), cpu, settings, new Diagnosis.SelfTests(List.of(), e.getMessage()));
        }
    }

    /** A container may have no /proc. */
    private static String cpuinfo() {
        try {
            return Files.readString(Path.of("/proc/cpuinfo"), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }

    /** It runs even in a JVM that can install no root, as a native image would use the same kernels. */
    private static Diagnosis.SelfTests selfTest(JvmKernels kernels) {
        Set<Extension> unreported = EnumSet.copyOf(kernels.extensions());
        unreported.removeAll(Extension.onBaseline(kernels.cpu().reported()));
        unreported.remove(Extension.FAST_MISALIGNED);
        if (!unreported.isEmpty()) {
            KernelReport.say("testing kernels with " + unreported + ", as rvcrypto.with asks. A CPU that lacks one ends with SIGILL.");
        }
        return new Diagnosis.SelfTests(kernels.routines().stream().filter(routine -> !routine.isIn(kernels.settings().disabled()))
                .map(kernels.runtime()::settle).toList(), null);
    }

    /** Only an attempt shows whether the system allows the repair. */
    private static Diagnosis.Jvm examineJvm() {
        String version = System.getProperty("java.vm.name") + " " + Runtime.version() + " (" + System.getProperty("java.vendor") + ")";
        String home = System.getProperty("java.home");
        try {
            Admission jvm = Admission.get();
            Map<Routine, String> changed = new HashMap<>();
            for (Routine routine : Catalogue.INTRINSICS) {
                Optional.ofNullable(jvm.pins().broken(Catalogue.id(routine))).ifPresent(pin -> changed.put(routine, Pins.reason(pin)));
            }
            return new Diagnosis.Jvm(version, home, jvm.repair().isNeeded() ? Diagnosis.Repair.APPLIED : Diagnosis.Repair.NOT_NEEDED, null, changed);
        } catch (Unavailable e) {
            return new Diagnosis.Jvm(version, home, Diagnosis.Repair.NOT_APPLIED, e.getMessage(), Map.of());
        }
    }
}
