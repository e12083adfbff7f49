// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.catalogue.selftest;

import java.util.List;

/**
 * What the self-test of one routine found. Kernels are tried best first, until one passes.
 *
 * @param passed the kernel that serves, or null if none is left
 */
public record Outcome(String routine, List<String> failed, String passed) {
    public boolean hasFailures() {
        return !failed.isEmpty();
    }

    /** For an outcome with failures. */
    public String warning() {
        return "rvcrypto: " + routine + " failed its self-test on " + String.join(", ", failed) + "; "
                + (passed == null ? "the JDK's own code" : passed) + " serves instead. Please report this, with the output of `rvcrypto doctor`.";
    }
}
