// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import jdk.vm.ci.code.CodeCacheProvider;
import jdk.vm.ci.code.InstalledCode;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.KernelReport;
import org.rvcrypto.graal.runtime.RoutineId;
import org.rvcrypto.graal.runtime.loader.linux.Unavailable;

/** Keeps the roots of the intrinsics that are in use installed, each with the kernels that serve now. One thread at a time calls it. */
final class RootInstaller {
    /** A root, and what this process has of it. */
    private static final class Slot {
        final RootPack.Root root;
        final long owners;
        InstalledCode code;
        /** The routines that the code reaches, as bits. */
        long reached;
        boolean givenUp;
        long wantedSince;

        Slot(RootPack.Root root) {
            this.root = root;
            owners = root.owners();
        }
    }

    private final Admission admission;
    private final RoutineId[] routines;
    private final KernelReport report;
    private final RootBinder binder;
    private final CodeCacheProvider codeCache;
    private final Slot[] slots;
    /** As bits: the routines that the user has turned off, those that are in use, and those of them that have been announced. */
    private final long disabled;
    private long wanted;
    private long announced;

    RootInstaller(Admission admission) {
        this.admission = admission;
        routines = admission.kernels().routines().toArray(new RoutineId[0]);
        report = admission.kernels().report();
        HostVm vm = admission.kernels().vm();
        binder = new RootBinder(vm.config(), vm.backend(), admission);
        codeCache = vm.backend().getCodeCache();
        disabled = admission.kernels().settings().disabled();
        slots = new Slot[admission.roots().roots().size()];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = new Slot(admission.roots().roots().get(i));
        }
    }

    /** Notes that the class with this binary name has come into use. */
    void want(String className) {
        long news = admission.roots().triggeredBy(className) & ~disabled & ~wanted;
        for (Slot slot : slots) {
            if ((slot.owners & news) != 0) {
                slot.wantedSince = System.nanoTime();
            }
        }
        wanted |= news;
    }

    /** Installs what is missing: roots that are newly wanted, and those that HotSpot has unloaded, invalidated or replaced. */
    void update() {
        long inPlace = 0;
        for (Slot slot : slots) {
            long owners = slot.owners & wanted;
            if (owners != 0 && !slot.givenUp && (slot.code == null || !slot.code.isValid() || (owners & ~slot.reached) != 0) && isDue(slot)) {
                update(slot, owners);
            }
            inPlace |= owners & slot.reached;
        }
        for (int i = 0; inPlace != announced; i++) {
            long bit = 1L << i;
            if (((inPlace ^ announced) & bit) != 0) {
                report.announce(routines[i], (inPlace & bit) == 0 ? null : admission.kernels().runtime().choice(routines[i]));
                announced ^= bit;
            }
        }
    }

    private boolean isDue(Slot slot) {
        return admission.kernels().settings().eager() || System.nanoTime() - slot.wantedSince >= slot.root.delaySeconds() * 1_000_000_000L;
    }

    private void update(Slot slot, long owners) {
        for (RootPack.Version version : slot.root.versions()) {
            long reached = serving(version.needs() | version.optional() & owners);
            if (reached != 0 && (reached & version.needs()) == version.needs()) {
                if (reached != slot.reached || !slot.code.isValid()) {
                    install(slot, version, reached);
                }
                return;
            }
        }
        slot.reached = 0;
    }

    private long serving(long asked) {
        long serving = 0;
        for (int i = 0; asked >>> i != 0; i++) {
            if ((asked >>> i & 1) != 0 && admission.serves(routines[i])) {
                serving |= 1L << i;
            }
        }
        return serving;
    }

    /** Compiled callers of the method's former code, and the interpreter, move over by themselves. */
    private void install(Slot slot, RootPack.Version version, long reached) {
        try {
            RootBinder.Bound bound = binder.bind(version, version.optional() & ~reached, admission.pins().methods(reached));
            // Should an agent have come between, the methods that the code depends on might already be the new ones.
            if (serving(reached) != reached) {
                return;
            }
            slot.code = codeCache.setDefaultCode(bound.method(), bound.compiled());
            if (slot.reached == reached) {
                report.log(JdkMethod.parse(slot.root.method()) + " is installed again");
            }
            slot.reached = reached;
        } catch (Unavailable | TypeNotPresentException | IllegalArgumentException e) {
            slot.givenUp = true;
            slot.reached = 0;
            KernelReport.say(JdkMethod.parse(slot.root.method()) + " runs without its kernel: " + e.getMessage());
        }
    }
}
