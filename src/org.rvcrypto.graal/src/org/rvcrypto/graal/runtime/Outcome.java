// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

import java.util.List;

/**
 * What the self-test of one routine found. Kernels are tried best first, until one passes.
 *
 * @param passed the kernel that serves, or null if none is left
 * @param entry where that kernel was tested, and serves
 */
public record Outcome(RoutineId routine, List<String> failed, Choice passed, long entry) {
    public boolean hasFailures() {
        return !failed.isEmpty();
    }

    /** For an outcome with failures. */
    String warning() {
        String instead = passed != null ? passed.name() : routine.isIntrinsic() ? "the JDK's own code" : "nothing";
        return routine.name() + " failed its self-test on " + String.join(", ", failed) + "; " + instead
                + " serves instead. Please report this, with the output of `rvcrypto doctor`.";
    }
}
