// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import com.oracle.svm.core.NeverInline;
import com.oracle.svm.core.Uninterruptible;
import com.oracle.svm.core.c.InvokeJavaFunctionPointer;
import com.oracle.svm.core.snippets.SubstrateForeignCallTarget;
import java.util.ArrayList;
import java.util.List;
import jdk.graal.compiler.word.Word;
import org.graalvm.nativeimage.ImageSingletons;
import org.graalvm.nativeimage.PinnedObject;
import org.graalvm.nativeimage.c.function.CFunctionPointer;
import org.graalvm.word.LocationIdentity;
import org.graalvm.word.Pointer;
import org.rvcrypto.graal.catalogue.KernelReport;
import org.rvcrypto.graal.catalogue.selftest.KnownAnswers;
import org.rvcrypto.graal.catalogue.selftest.Outcome;
import org.rvcrypto.graal.catalogue.selftest.Subject;
import org.rvcrypto.graal.catalogue.selftest.Trial;

/**
 * Settles an intrinsic's slot inside its first call, so that start-up pays nothing: the best tier that gives the known answers serves, or
 * else the JDK's code. It takes no lock. Threads that come together each run the test, and the first to finish sets the slot and warns.
 */
public final class KernelSelfTest implements Subject {
    /** Java's convention, in which the callee keeps no register. */
    interface Code extends CFunctionPointer {
        @InvokeJavaFunctionPointer
        long call(long a0, long a1, long a2, long a3, long a4, long a5, long a6, long a7);
    }

    private final long jump;
    private final PinnedObject pinned;

    private KernelSelfTest(long jump, PinnedObject pinned) {
        this.jump = jump;
        this.pinned = pinned;
    }

    /** Takes the intrinsic's place in the catalogue and its stub's address, and returns the slot's entry. */
    @SubstrateForeignCallTarget(stubCallingConvention = true)
    @Uninterruptible(reason = "The caller takes no exception from here, so the stack is checked only inside the try.", calleeMustBe = false)
    static int settle(int intrinsic, long code) {
        try {
            return test(intrinsic, code);
        } catch (VirtualMachineError e) {
            // The stack or the heap is full. The JDK's code takes this call, and the next one tries again.
            return KernelSlots.OFF;
        }
    }

    @NeverInline("It has the check of the stack.")
    private static int test(int intrinsic, long code) {
        KernelSelection.Stub stub = ImageSingletons.lookup(KernelSelection.class).intrinsic(intrinsic);
        List<String> failed = new ArrayList<>();
        int tier = stub.firstUsableFrom(0);
        while (tier >= 0 && !passes(stub.name(), code + KernelSlots.ORIGIN + KernelSlots.entryOf(tier))) {
            failed.add(stub.tiers().get(tier).name());
            tier = stub.firstUsableFrom(tier + 1);
        }
        Pointer words = stub.words();
        int entry = tier < 0 ? KernelSlots.OFF : stub.entryFor(tier);
        if (words.logicCompareAndSwapInt(KernelSlots.ENTRY, KernelSlots.UNTESTED, entry, LocationIdentity.ANY_LOCATION)) {
            KernelReport.heed(new Outcome(stub.name(), failed, tier < 0 ? null : stub.tiers().get(tier).name()));
        }
        return words.readInt(KernelSlots.ENTRY);
    }

    private static boolean passes(String intrinsic, long jump) {
        byte[] memory = new byte[Trial.MEMORY_BYTES];
        try (PinnedObject pinned = PinnedObject.create(memory)) {
            return KnownAnswers.areGiven(intrinsic, new Trial(new KernelSelfTest(jump, pinned)));
        }
    }

    @Override
    public long address() {
        return pinned.addressOfArrayElement(0).rawValue();
    }

    @Override
    public int call(long[] a, byte[] memory, int length) {
        System.arraycopy(memory, 0, pinned.getObject(), 0, length);
        long result = Word.<Code>pointer(jump).call(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
        System.arraycopy(pinned.getObject(), 0, memory, 0, length);
        return (int) result;
    }
}
