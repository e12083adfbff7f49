// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import com.oracle.svm.core.Uninterruptible;
import com.oracle.svm.core.c.CGlobalData;
import com.oracle.svm.core.c.CGlobalDataFactory;
import java.util.Objects;
import java.util.function.Supplier;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;
import org.graalvm.word.Pointer;
import org.rvcrypto.graal.runtime.RoutineId;
import org.rvcrypto.graal.runtime.Tier;

/**
 * The words by which the stubs find their kernels. Each stub has an entry, a slot, and a table of jumps: first to its counter, then to each tier.
 * An entry is an int: the jump to take, or else {@link #UNTESTED}, {@link #OFF} or {@link #ABSENT}. All entries come first, where one load
 * reaches them.
 */
public final class KernelSlots {
    /** An int: the jump to take after counting, or zero if calls are not counted. */
    public static final int COUNTED_ENTRY = 0;
    /** A long. */
    public static final int CALLS = 8;
    /** The stub's address. */
    public static final int STUB = 16;
    /** Ints: where the stub makes its {@link KernelFrame}, and the stub's length. Both are zero if it makes none. */
    public static final int FRAME = 24;
    public static final int FRAMED_BYTES = 28;
    /** The addresses of the kernels that the chosen tier calls. */
    public static final int CALLEES = 32;
    private static final int BYTES = CALLEES + Tier.MOST_CALLED * Long.BYTES;
    private static final int MOST_ROUTINES = 128;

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

    /** The number of routines, which the builder sets. */
    public static int count;

    private KernelSlots() {
    }

    public static int entryOf(int tier) {
        return COUNTING + Integer.BYTES * (1 + tier);
    }

    public static int entryOffset(int routine) {
        return Objects.checkIndex(routine, MOST_ROUTINES) * Integer.BYTES;
    }

    @Uninterruptible(reason = Uninterruptible.CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
    public static int slotOffset(int routine) {
        return MOST_ROUTINES * Integer.BYTES + routine * BYTES;
    }

    static int entry(RoutineId routine) {
        return ALL.get().readInt(entryOffset(routine.index()));
    }

    static void setEntry(RoutineId routine, int entry) {
        ALL.get().writeInt(entryOffset(routine.index()), entry);
    }

    static Pointer of(RoutineId routine) {
        return at(routine.index());
    }

    @Uninterruptible(reason = Uninterruptible.CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
    static Pointer at(int routine) {
        return ALL.get().add(slotOffset(routine));
    }

    /** The back end puts code in the place of this call, which writes each stub's address into its slot. */
    static void findStubs() {
        throw new IllegalStateException("no plugin has replaced this call");
    }
}
