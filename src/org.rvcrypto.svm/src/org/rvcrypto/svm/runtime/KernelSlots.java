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
    public static final int BYTES = 16;
    /** An int: the offset of the jump to take, or else {@link #OFF} or {@link #ABSENT}. */
    public static final int ENTRY = 0;
    /** An int: the offset of the jump to take after counting. */
    public static final int COUNTED_ENTRY = 4;
    /** A long. */
    public static final int CALLS = 8;

    /** The JDK's own code does the work. */
    public static final int OFF = -1;
    /** Nothing in the image calls the stub, so it was left out. */
    public static final int ABSENT = -2;
    static final int COUNTING = 0;

    @Platforms(Platform.HOSTED_ONLY.class)
    public static Supplier<byte[]> initialContent;
    public static final CGlobalData<Pointer> ALL = CGlobalDataFactory.createBytes(() -> initialContent.get());

    private KernelSlots() {
    }

    public static int entryOf(int tier) {
        return Integer.BYTES * (1 + tier);
    }
}
