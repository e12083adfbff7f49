// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.catalogue.Settings;
import org.rvcrypto.graal.catalogue.selftest.Outcome;
import org.rvcrypto.graal.hotspot.HostVm;
import org.rvcrypto.graal.hotspot.JdkPackages;
import org.rvcrypto.graal.hotspot.SelfTest;
import org.rvcrypto.graal.hotspot.linux.InstallerRepair;
import org.rvcrypto.graal.hotspot.linux.Syscalls;
import org.rvcrypto.graal.hotspot.linux.Unavailable;
import org.rvcrypto.graal.hotspot.linux.VectorLength;
import org.rvcrypto.graal.isa.CpuReport;
import org.rvcrypto.graal.isa.Extension;
import org.rvcrypto.graal.kernel.array.ArrayRoutine;

/**
 * {@code rvcrypto doctor}: takes the installer's steps in this JVM, short of starting Graal's compiler, and prints what came of them. Its
 * status is 1 if a kernel fails its self-test.
 */
public final class Doctor {
    private Doctor() {
    }

    public static void main(String[] arguments) {
        JdkPackages.open();
        Settings settings;
        try {
            settings = Settings.read(System::getProperty);
        } catch (IllegalArgumentException e) {
            System.err.println("rvcrypto: " + e.getMessage());
            System.exit(1);
            return;
        }
        CpuReport cpu = Syscalls.probeCpu();
        CpuFindings findings = new CpuFindings(cpu, settings.cpu(), System.getProperty("os.version"), VectorLength.bits(cpu));
        Diagnosis diagnosis = new Diagnosis(examineJvm(settings), findings, settings, selfTest(findings, settings));
        System.out.print(List.of(arguments).contains("--json") ? DoctorJson.of(diagnosis) : DoctorText.of(diagnosis));
        if (diagnosis.selfTests().hasFailures()) {
            System.exit(1);
        }
    }

    /** It runs even in a JVM that can install nothing, as a native image would use the same kernels. */
    private static Diagnosis.SelfTests selfTest(CpuFindings findings, Settings settings) {
        Set<Extension> unreported = EnumSet.copyOf(findings.usable());
        unreported.removeAll(Extension.onBaseline(findings.report().reported()));
        unreported.remove(Extension.FAST_MISALIGNED);
        if (!unreported.isEmpty()) {
            System.err.println("rvcrypto: testing kernels with " + unreported + ", as rvcrypto.with asks. A CPU that lacks one ends with SIGILL.");
        }
        CpuTarget cpu = CpuTarget.of(findings.usable());
        List<Outcome> outcomes = new ArrayList<>();
        try {
            for (Choice choice : Choice.forTarget(cpu, settings)) {
                outcomes.add(SelfTest.of(choice.intrinsic(), cpu));
            }
            for (ArrayRoutine routine : ArrayRoutine.values()) {
                outcomes.add(SelfTest.of(routine, cpu));
            }
            return new Diagnosis.SelfTests(outcomes, null);
        } catch (Unavailable e) {
            return new Diagnosis.SelfTests(outcomes, e.getMessage());
        }
    }

    /** Only an attempt shows whether the system allows the repair. */
    private static Diagnosis.Jvm examineJvm(Settings settings) {
        String version = System.getProperty("java.vm.name") + " " + Runtime.version() + " (" + System.getProperty("java.vendor") + ")";
        String home = System.getProperty("java.home");
        try {
            InstallerRepair repair = HostVm.inspect(settings);
            repair.apply();
            return new Diagnosis.Jvm(version, home, repair.isNeeded() ? Diagnosis.Repair.APPLIED : Diagnosis.Repair.NOT_NEEDED, null);
        } catch (Unavailable e) {
            return new Diagnosis.Jvm(version, home, Diagnosis.Repair.NOT_APPLIED, e.getMessage());
        }
    }
}
