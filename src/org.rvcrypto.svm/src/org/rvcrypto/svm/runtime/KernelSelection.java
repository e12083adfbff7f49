// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import com.oracle.svm.core.jdk.RuntimeSupport;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.graalvm.word.Pointer;
import org.rvcrypto.graal.catalogue.KernelReport;
import org.rvcrypto.graal.catalogue.Settings;
import org.rvcrypto.graal.isa.Extension;

/**
 * Tells each stub which tiers this CPU can run. It does so once the command line has set the system properties, before main. An array routine
 * gets its best tier at once, and an intrinsic from {@link KernelSelfTest}.
 */
public final class KernelSelection implements RuntimeSupport.Hook {
    /** What an image keeps of a kernel besides its code. The extensions are bits, as in a slot. */
    public record Tier(String name, long needs) {
        public Tier(String name, Set<Extension> needs) {
            this(name, bits(needs));
        }
    }

    /** The tiers are best first, and the last runs on every CPU. */
    public record Stub(String name, int slot, List<Tier> tiers) {
        Pointer words() {
            return KernelSlots.ALL.get().add(slot);
        }

        /** Returns -1 if there is none. */
        int firstUsableFrom(int first) {
            for (int tier = first; tier < tiers.size(); tier++) {
                if ((tiers.get(tier).needs() & ~words().readLong(KernelSlots.USABLE)) == 0) {
                    return tier;
                }
            }
            return -1;
        }

        /** The entry that leads to this tier. If calls are counted, that is by way of the counter, which is told where to go on. */
        int entryFor(int tier) {
            if (words().readInt(KernelSlots.COUNTED_ENTRY) == 0) {
                return KernelSlots.entryOf(tier);
            }
            words().writeInt(KernelSlots.COUNTED_ENTRY, KernelSlots.entryOf(tier));
            return KernelSlots.COUNTING;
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
                System.err.println("rvcrypto: running without kernels: " + e.getMessage());
            }
        }
    }

    Stub intrinsic(int place) {
        return intrinsics.get(place);
    }

    private void select(Settings settings) {
        long usable = bits(Cpu.probe().usable(settings.cpu()));
        KernelReport report = new KernelReport(settings);
        List<Stub> enabled = new ArrayList<>();
        for (Stub stub : intrinsics) {
            if (stub.words().readInt(KernelSlots.ENTRY) != KernelSlots.ABSENT && !settings.disabled().contains(stub.name())) {
                report.add(stub.name(), stub.tiers().get(prepare(stub, usable, settings)).name());
                stub.words().writeInt(KernelSlots.ENTRY, KernelSlots.UNTESTED);
                enabled.add(stub);
            }
        }
        for (Stub stub : arrayRoutines) {
            stub.words().writeInt(KernelSlots.ENTRY, stub.entryFor(prepare(stub, usable, settings)));
        }
        if (settings.count()) {
            publishCounters(enabled);
        }
    }

    /** Returns the best tier. */
    private static int prepare(Stub stub, long usable, Settings settings) {
        stub.words().writeLong(KernelSlots.USABLE, usable);
        int best = stub.firstUsableFrom(0);
        if (settings.count()) {
            stub.words().writeInt(KernelSlots.COUNTED_ENTRY, KernelSlots.entryOf(best));
        }
        return best;
    }

    private static long bits(Set<Extension> extensions) {
        long bits = 0;
        for (Extension extension : extensions) {
            bits |= 1L << extension.ordinal();
        }
        return bits;
    }

    /** As in a JVM, a running program finds the counts by a system property. */
    private void publishCounters(List<Stub> enabled) {
        StringJoiner addresses = new StringJoiner(",");
        for (List<Stub> stubs : List.of(enabled, arrayRoutines)) {
            for (Stub stub : stubs) {
                addresses.add(stub.name() + "=" + stub.words().add(KernelSlots.CALLS).rawValue());
            }
        }
        System.setProperty("rvcrypto.counters", addresses.toString());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> enabled.forEach(KernelSelection::printCalls)));
    }

    private static void printCalls(Stub stub) {
        long calls = stub.words().readLong(KernelSlots.CALLS);
        if (calls > 0) {
            Tier tier = stub.tiers().get(KernelSlots.tierOf(stub.words().readInt(KernelSlots.COUNTED_ENTRY)));
            System.err.println("rvcrypto: " + stub.name() + " ran " + calls + " times on " + tier.name());
        }
    }
}
