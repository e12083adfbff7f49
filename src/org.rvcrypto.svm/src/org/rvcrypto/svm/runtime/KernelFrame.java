// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import com.oracle.svm.core.Uninterruptible;

/**
 * The frame in which a stub calls its tiers if a debugger or JFR's sampler is to find their callers. A kernel moves sp as it likes, and may
 * keep ra anywhere, but never touches fp. So the stub saves ra and fp as C does, in nine instructions that lie before all its tiers.
 */
public final class KernelFrame {
    public static final int BYTES = 16;
    /** Both are from the caller's sp, to which fp points. */
    public static final int RETURN_ADDRESS = -8;
    public static final int CALLERS_FP = -16;
    /** The length of the nine instructions. */
    public static final int CODE_BYTES = 36;

    /** Nothing is saved, and sp is the caller's. */
    public static final int BARE = 0;
    /** As before, with sp lowered. */
    public static final int LOWERED = 1;
    /** Only fp leads to the caller. */
    public static final int LINKED = 2;

    private KernelFrame() {
    }

    /** The state at this distance from the first of the nine. */
    @Uninterruptible(reason = Uninterruptible.CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
    public static int stateAt(long offset) {
        if (offset <= 0 || offset == 32) {
            return BARE;
        }
        return offset < 16 || offset == 28 ? LOWERED : LINKED;
    }
}
