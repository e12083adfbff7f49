// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import com.oracle.svm.core.NeverInline;
import com.oracle.svm.core.Uninterruptible;
import com.oracle.svm.core.c.InvokeJavaFunctionPointer;
import com.oracle.svm.core.jdk.RuntimeSupport;
import com.oracle.svm.core.snippets.SubstrateForeignCallTarget;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import jdk.graal.compiler.word.Word;
import org.graalvm.nativeimage.ImageSingletons;
import org.graalvm.nativeimage.c.function.CFunctionPointer;
import org.graalvm.word.Pointer;
import org.rvcrypto.graal.runtime.Choice;
import org.rvcrypto.graal.runtime.KernelReport;
import org.rvcrypto.graal.runtime.KernelRuntime;
import org.rvcrypto.graal.runtime.KernelStore;
import org.rvcrypto.graal.runtime.RoutineId;
import org.rvcrypto.graal.runtime.Selection;
import org.rvcrypto.graal.runtime.Settings;
import org.rvcrypto.graal.runtime.Tier;
import org.rvcrypto.graal.runtime.isa.CpuOverrides;
import org.rvcrypto.graal.runtime.isa.CpuReport;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.selftest.KnownAnswer;

/**
 * An image's kernels, and their way into the {@link KernelRuntime}. It starts once the command line has set the system properties, before
 * main. The array routines are settled then, since they serve in code that may not allocate. An intrinsic is, inside its first call.
 */
public final class KernelSelection implements RuntimeSupport.Hook, KernelStore {
    /** Java's convention, in which the callee keeps no register. */
    interface Code extends CFunctionPointer {
        @InvokeJavaFunctionPointer
        long call(long a0, long a1, long a2, long a3, long a4, long a5, long a6, long a7);
    }

    private final List<RoutineId> routines;
    /** By the routine's index. */
    private final List<List<Tier>> tiers;
    private final List<KnownAnswer> answers;
    private KernelRuntime runtime;

    public KernelSelection(List<RoutineId> routines, List<List<Tier>> tiers, List<KnownAnswer> answers) {
        this.routines = routines;
        this.tiers = tiers;
        this.answers = answers;
    }

    /** The slots belong to the process, and a change of kernel would spoil what GHASH has cached. So only the first isolate chooses. */
    @Override
    public void execute(boolean firstIsolate) {
        Settings settings;
        try {
            settings = Settings.read(System::getProperty, routines);
        } catch (IllegalArgumentException e) {
            KernelReport.say("running without kernels: " + e.getMessage());
            settings = new Settings(-1, CpuOverrides.NONE, false, false, true, false);
        }
        Pointer usable = KernelSlots.USABLE.get();
        if (firstIsolate) {
            KernelSlots.findStubs();
            usable.writeLong(0, Extension.bits(CpuReport.ask(new Cpu.Probe(), settings.cpu()).usable(settings.cpu())));
        }
        KernelReport report = new KernelReport(settings, routines);
        runtime = new KernelRuntime(this, usable.readLong(0), report);
        if (firstIsolate) {
            switchOn(settings, report, new Selection(this, usable.readLong(0)));
        }
    }

    private void switchOn(Settings settings, KernelReport report, Selection untested) {
        List<RoutineId> enabled = new ArrayList<>();
        for (RoutineId routine : routines) {
            KernelSlots.of(routine).writeInt(KernelSlots.COUNTED_ENTRY, settings.count() ? KernelSlots.COUNTING : 0);
            if (!routine.isIntrinsic()) {
                KernelSlots.setEntry(routine, entry(routine));
            } else if (KernelSlots.entry(routine) == KernelSlots.OFF && !routine.isIn(settings.disabled())) {
                KernelSlots.setEntry(routine, KernelSlots.UNTESTED);
                enabled.add(routine);
            }
        }
        report.announce(enabled, untested);
        if (settings.count()) {
            report.publishCounts(this);
        }
    }

    /** Takes the intrinsic's index, and returns its slot's entry. */
    @SubstrateForeignCallTarget(stubCallingConvention = true)
    @Uninterruptible(reason = "The caller takes no exception from here, so the stack is checked only inside the try.", calleeMustBe = false)
    static int settle(int intrinsic) {
        try {
            return test(intrinsic);
        } catch (VirtualMachineError e) {
            // The stack or the heap is full. The JDK's code takes this call, and the next one tries again.
            return KernelSlots.OFF;
        }
    }

    @NeverInline("It has the check of the stack.")
    private static int test(int intrinsic) {
        KernelSelection selection = ImageSingletons.lookup(KernelSelection.class);
        if (selection.runtime == null) {
            return KernelSlots.OFF;
        }
        RoutineId routine = selection.routines.get(intrinsic);
        int entry = selection.entry(routine);
        // A thread that sees the entry must find the callees and the counted entry behind it.
        VarHandle.releaseFence();
        KernelSlots.setEntry(routine, entry);
        return entry;
    }

    /** The entry that leads to the tested kernel. If calls are counted, that is by way of the counter, which is told where to go on. */
    private int entry(RoutineId routine) {
        Choice kernel = runtime.choice(routine);
        Pointer slot = KernelSlots.of(routine);
        if (kernel == null) {
            // No Java code stands behind an array routine, and the last kernel needs no more of the CPU than that would.
            if (!routine.isIntrinsic()) {
                Runtime.getRuntime().halt(1);
            }
            return KernelSlots.OFF;
        } else if (slot.readInt(KernelSlots.COUNTED_ENTRY) == 0) {
            return KernelSlots.entryOf(kernel.tier());
        }
        slot.writeInt(KernelSlots.COUNTED_ENTRY, KernelSlots.entryOf(kernel.tier()));
        return KernelSlots.COUNTING;
    }

    @Override
    public List<RoutineId> routines() {
        return routines;
    }

    @Override
    public KnownAnswer knownAnswer(RoutineId routine) {
        return answers.get(routine.index());
    }

    @Override
    public List<Tier> tiers(RoutineId routine) {
        return tiers.get(routine.index());
    }

    @Override
    public long place(RoutineId routine, int tier, long[] callees) {
        Pointer slot = KernelSlots.of(routine);
        for (int i = 0; i < callees.length; i++) {
            slot.writeLong(KernelSlots.CALLEES + i * Long.BYTES, callees[i]);
        }
        return slot.readLong(KernelSlots.STUB) + KernelSlots.ORIGIN + KernelSlots.entryOf(tier);
    }

    @Override
    public long call(long entry, long[] a) {
        return Word.<Code>pointer(entry).call(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
    }

    @Override
    public long counter(RoutineId routine) {
        return KernelSlots.of(routine).add(KernelSlots.CALLS).rawValue();
    }
}
