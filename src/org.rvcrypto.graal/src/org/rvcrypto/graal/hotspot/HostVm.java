// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot;

import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;
import jdk.vm.ci.hotspot.HotSpotVMConfigStore;
import jdk.vm.ci.runtime.JVMCI;
import org.rvcrypto.graal.catalogue.Settings;
import org.rvcrypto.graal.hotspot.linux.InstallerRepair;
import org.rvcrypto.graal.hotspot.linux.Unavailable;

/** Whether this JVM can take our code. */
public final class HostVm {
    private HostVm() {
    }

    /**
     * Starts JVMCI and checks the VM, but changes nothing.
     *
     * @return the repair that must be applied before any code is installed
     */
    public static InstallerRepair inspect(Settings settings) throws Unavailable {
        HotSpotVMConfigStore store;
        try {
            // The first is null while JVMCI itself starts the top tier, as it does under -Xbatch.
            store = (JVMCI.getRuntime() instanceof HotSpotJVMCIRuntime started ? started : HotSpotJVMCIRuntime.runtime()).getConfigStore();
        } catch (InternalError e) {
            throw new Unavailable("JVMCI is off, as it is under -Xint or Shenandoah, or without the options from `rvcrypto flags`");
        }
        HotSpotVMConfigAccess flags = new HotSpotVMConfigAccess(store);
        if (flags.getFlag("UseZGC", Boolean.class, false) || flags.getFlag("UseShenandoahGC", Boolean.class, false)) {
            throw new Unavailable("JVMCI has no barriers for ZGC or Shenandoah on RISC-V; use G1, Parallel or Serial");
        }
        if (!flags.getFlag("UseCompiler", Boolean.class)) {
            throw new Unavailable("this JVM runs no compiled code (-Xint)");
        }
        InstallerRepair repair = InstallerRepair.inspect(store);
        if (repair.isNeeded() && !settings.repair()) {
            throw new Unavailable("HotSpot's code installer needs a repair, and rvcrypto.repair is false");
        }
        return repair;
    }
}
