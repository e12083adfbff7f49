// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import org.rvcrypto.graal.runtime.RoutineId;
import org.rvcrypto.graal.runtime.loader.linux.FaultTable;
import org.rvcrypto.graal.runtime.loader.linux.InstallerRepair;
import org.rvcrypto.graal.runtime.loader.linux.JvmLibrary;
import org.rvcrypto.graal.runtime.loader.linux.Unavailable;

/** A JVM that may run compiled code of ours: its collector fits, its code installer works, and it has roots and pins for its layout. */
public final class Admission implements RootBinder.Kernels {
    private static Admission instance;

    private final JvmKernels kernels;
    private final JvmLibrary library;
    private final InstallerRepair repair;
    private final FaultTable faults;
    private long guard;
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
        pins = new Pins(roots.pins(), vm.backend().getMetaAccess(), kernels.routines(), kernels.settings().disabled());
        if (!kernels.settings().repair()) {
            throw new Unavailable("HotSpot needs a repair, and rvcrypto.repair is false");
        }
        library = JvmLibrary.inspect(vm.config());
        repair = InstallerRepair.inspect(library);
        faults = new FaultTable(library);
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

    @Override
    public long address(int routine) {
        long address = kernels.address(kernels.routines().get(routine));
        coverKernels();
        return address;
    }

    /** From the first call on, HotSpot knows every kernel as a place where a fault may resume. */
    @Override
    public long guard() {
        if (guardStart() == 0) {
            keepGuard(kernels.installGuard());
        }
        coverKernels();
        return guardStart() + KernelPack.GUARD_ENTRY;
    }

    private synchronized long guardStart() {
        return guard;
    }

    /** It is installed outside the lock, since JVMCI takes its own. */
    private synchronized void keepGuard(long start) {
        guard = guard == 0 ? start : guard;
    }

    private synchronized void coverKernels() {
        if (guard != 0) {
            faults.cover(kernels.placed(), guard);
        }
    }

    public JvmLibrary library() {
        return library;
    }

    public InstallerRepair repair() {
        return repair;
    }

    public Pins pins() {
        return pins;
    }

    /** Whether the intrinsic may use a kernel now. The first call runs its self-test. */
    public boolean serves(RoutineId routine) {
        return !routine.isIn(kernels.settings().disabled()) && pins.hold(routine) && kernels.runtime().choice(routine) != null;
    }

    RootPack roots() {
        return roots;
    }
}
