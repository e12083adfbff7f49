// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import com.oracle.svm.core.c.CGlobalData;
import com.oracle.svm.core.c.CGlobalDataFactory;
import java.util.function.Supplier;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;
import org.graalvm.word.Pointer;
import org.rvcrypto.graal.runtime.RoutineId;
import org.rvcrypto.graal.runtime.Tier;

/** The words by which the stubs find their kernels. Each stub has a slot, and a table of jumps: first to its counter, then to each tier. */
public final class KernelSlots {
    /** An int: the jump to take, or else {@link #UNTESTED}, {@link #OFF} or {@link #ABSENT}. */
    public static final int ENTRY = 0;
    /** An int: the jump to take after counting, or zero if calls are not counted. */
    public static final int COUNTED_ENTRY = 4;
    /** A long. */
    public static final int CALLS = 8;
    /** The stub's address. */
    public static final int STUB = 16;
    /** The addresses of the kernels that the chosen tier calls. */
    public static final int CALLEES = 24;
    public static final int BYTES = CALLEES + Tier.MOST_CALLED * Long.BYTES;

    /** A jump is named by its distance from this place in the stub, which is the instruction before the table. */
    public static final int ORIGIN = 20;
    /** The intrinsic is on, and no tier has had its self-test. Zero, which takes one instruction to test for. */
    public static final int UNTESTED = 0;
    /** The JDK's own code does the work. */
    public static final int OFF = -1;
    /** Nothing in the image calls the stub, so it was left out. */
    public static final int ABSENT = -2;
    static final int COUNTING = Integer.BYTES;

    @Platforms(Platform.HOSTED_ONLY.class)
    public static Supplier<byte[]> initialContent;
    public static final CGlobalData<Pointer> ALL = CGlobalDataFactory.createBytes(() -> initialContent.get());

    /** The extensions that the process may use, as Extension.bits gives them. */
    static final CGlobalData<Pointer> USABLE = CGlobalDataFactory.createWord();

    private KernelSlots() {
    }

    public static int entryOf(int tier) {
        return COUNTING + Integer.BYTES * (1 + tier);
    }

    static Pointer of(RoutineId routine) {
        return ALL.get().add(routine.index() * BYTES);
    }

    /** The back end puts code in the place of this call, which writes each stub's address into its slot. */
    static void findStubs() {
        throw new IllegalStateException("no plugin has replaced this call");
    }
}
