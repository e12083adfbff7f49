// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools;

import java.util.List;
import org.rvcrypto.graal.catalogue.Settings;
import org.rvcrypto.graal.hotspot.HostVm;
import org.rvcrypto.graal.hotspot.linux.InstallerRepair;
import org.rvcrypto.graal.hotspot.linux.Syscalls;
import org.rvcrypto.graal.hotspot.linux.Unavailable;
import org.rvcrypto.graal.hotspot.linux.VectorLength;
import org.rvcrypto.graal.isa.CpuReport;

/** {@code rvcrypto doctor}: takes the installer's steps in this JVM, short of starting Graal's compiler, and prints what came of them. */
public final class Doctor {
    private Doctor() {
    }

    public static void main(String[] arguments) {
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
        Diagnosis diagnosis = new Diagnosis(examineJvm(settings), findings, settings);
        System.out.print(List.of(arguments).contains("--json") ? DoctorJson.of(diagnosis) : DoctorText.of(diagnosis));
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
