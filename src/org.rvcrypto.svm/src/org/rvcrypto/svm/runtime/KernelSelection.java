// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import com.oracle.svm.core.jdk.RuntimeSupport;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.graalvm.word.Pointer;
import org.rvcrypto.graal.catalogue.KernelReport;
import org.rvcrypto.graal.catalogue.Settings;
import org.rvcrypto.graal.isa.Extension;

/** Points each stub at the best kernel that this CPU can run. It does so once the command line has set the system properties, before main. */
public final class KernelSelection implements RuntimeSupport.Hook {
    /** What an image keeps of a kernel besides its code. */
    public record Tier(String name, Set<Extension> needs) {
    }

    /** The tiers are best first, and the last runs on every CPU. */
    public record Stub(String name, int slot, List<Tier> tiers) {
        Pointer words() {
            return KernelSlots.ALL.get().add(slot);
        }
    }

    private final List<Stub> intrinsics;
    private final List<Stub> arrayRoutines;
    private final List<String> intrinsicNames;

    public KernelSelection(List<Stub> intrinsics, List<Stub> arrayRoutines) {
        this.intrinsics = intrinsics;
        this.arrayRoutines = arrayRoutines;
        this.intrinsicNames = intrinsics.stream().map(Stub::name).toList();
    }

    /** The slots belong to the process, and a change of kernel would spoil what GHASH has cached. So only the first isolate chooses. */
    @Override
    public void execute(boolean firstIsolate) {
        if (firstIsolate) {
            try {
                select(Settings.read(System::getProperty, intrinsicNames));
            } catch (IllegalArgumentException e) {
                System.err.println("rvcrypto: running without the kernels: " + e.getMessage());
            }
        }
    }

    private void select(Settings settings) {
        Set<Extension> usable = Cpu.probe().usable(settings.cpu());
        KernelReport report = new KernelReport(settings);
        Map<Stub, Tier> chosen = new LinkedHashMap<>();
        for (Stub stub : intrinsics) {
            if (stub.words().readInt(KernelSlots.ENTRY) != KernelSlots.ABSENT && !settings.disabled().contains(stub.name())) {
                Tier tier = point(stub, usable, settings.count());
                report.add(stub.name(), tier.name());
                chosen.put(stub, tier);
            }
        }
        for (Stub stub : arrayRoutines) {
            point(stub, usable, settings.count());
        }
    }
}
