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

    private record Chosen(Stub stub, String kernel) {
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

    private void select(Settings settings) {
        Set<Extension> usable = Cpu.probe().usable(settings.cpu());
        KernelReport report = new KernelReport(settings);
        List<Chosen> chosen = new ArrayList<>();
        for (Stub stub : intrinsics) {
            if (stub.words().readInt(KernelSlots.ENTRY) != KernelSlots.ABSENT && !settings.disabled().contains(stub.name())) {
                chosen.add(choose(stub, usable));
                report.add(stub.name(), chosen.getLast().kernel());
            }
        }
        List<Chosen> reported = List.copyOf(chosen);
        for (Stub stub : arrayRoutines) {
            chosen.add(choose(stub, usable));
        }
        if (settings.count()) {
            count(chosen);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> reported.forEach(KernelSelection::printCalls)));
        }
    }

    private static Chosen choose(Stub stub, Set<Extension> usable) {
        int tier = 0;
        while (!usable.containsAll(stub.tiers().get(tier).needs())) {
            tier++;
        }
        stub.words().writeInt(KernelSlots.ENTRY, KernelSlots.entryOf(tier));
        return new Chosen(stub, stub.tiers().get(tier).name());
    }

    /** As in a JVM, a running program finds the counts by a system property. */
    private static void count(List<Chosen> all) {
        StringJoiner addresses = new StringJoiner(",");
        for (Chosen each : all) {
            Pointer words = each.stub().words();
            words.writeInt(KernelSlots.COUNTED_ENTRY, words.readInt(KernelSlots.ENTRY));
            words.writeInt(KernelSlots.ENTRY, KernelSlots.COUNTING);
            addresses.add(each.stub().name() + "=" + words.add(KernelSlots.CALLS).rawValue());
        }
        System.setProperty("rvcrypto.counters", addresses.toString());
    }

    private static void printCalls(Chosen chosen) {
        long calls = chosen.stub().words().readLong(KernelSlots.CALLS);
        if (calls > 0) {
            System.err.println("rvcrypto: " + chosen.stub().name() + " ran " + calls + " times on " + chosen.kernel());
        }
    }
}
