// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.loader;

import org.rvcrypto.graal.loader.linux.InstallerRepair;
import org.rvcrypto.graal.loader.linux.Unavailable;
import org.rvcrypto.graal.runtime.Routine;

/** A JVM that may run compiled code of ours: its collector fits, its code installer works, and it has roots and pins for its layout. */
public final class Admission {
    private static Admission instance;

    private final JvmKernels kernels;
    private final InstallerRepair repair;
    private final RootPack roots;
    private final Pins pins;

    private Admission(JvmKernels kernels) throws Unavailable {
        this.kernels = kernels;
        HostVm vm = kernels.vm();
        vm.admit();
        roots = new RootPack(kernels.open(Layout.of(vm.config(), kernels.extensions()).packName()));
        if (roots.premises() != Layout.premises(vm.config(), vm.backend().getMetaAccess())) {
            throw new Unavailable("this HotSpot lays out its objects or its code otherwise than the one that rvcrypto was built with");
        }
        pins = new Pins(roots.pins(), vm.backend().getMetaAccess(), kernels.settings().disabled());
        repair = InstallerRepair.inspect(vm.config());
        if (repair.isNeeded() && !kernels.settings().repair()) {
            throw new Unavailable("HotSpot's code installer needs a repair, and rvcrypto.repair is false");
        }
        repair.apply(kernels.repairCode());
    }

    /** The first call repairs the JVM. */
    public static Admission get() throws Unavailable {
        JvmKernels kernels = JvmKernels.get();
        synchronized (HostVm.monitor()) {
            if (instance == null) {
                instance = new Admission(kernels);
            }
            return instance;
        }
}

    public JvmKernels kernels() {
        return kernels;
    }

    public InstallerRepair repair() {
        return repair;
    }

    public Pins pins() {
        return pins;
    }

    /** Whether the intrinsic may use a kernel now. The first call runs its self-test. */
    public boolean serves(Routine routine) {
        return !kernels.settings().disabled().contains(routine) && pins.hold(routine) && kernels.runtime().choice(routine) != null;
    }

    RootPack roots() {
        return roots;
    }
}
