// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import com.oracle.svm.core.c.CGlobalData;
import com.oracle.svm.core.c.CGlobalDataFactory;
import java.util.function.Supplier;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;
import org.graalvm.word.Pointer;

/** The words by which the stubs find their kernels. Each stub has a slot, and a table of jumps: first to its counter, then to each tier. */
public final class KernelSlots {
    public static final int BYTES = 24;
    /** An int: the jump to take, or else {@link #UNTESTED}, {@link #OFF} or {@link #ABSENT}. */
    public static final int ENTRY = 0;
    /** An int: the jump to take after counting, or zero if calls are not counted. */
    public static final int COUNTED_ENTRY = 4;
    /** A long. */
    public static final int CALLS = 8;
    /** A long: the extensions that the stub's tiers may use, a bit for each by its ordinal. */
    static final int USABLE = 16;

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

    private KernelSlots() {
    }

    public static int entryOf(int tier) {
        return COUNTING + Integer.BYTES * (1 + tier);
    }

    static int tierOf(int entry) {
        return (entry - entryOf(0)) / Integer.BYTES;
    }
}
