// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.checksum.runtime;

import org.rvcrypto.graal.runtime.selftest.Cases;
import org.rvcrypto.graal.runtime.selftest.Trial;

/** The cases of the checksums. */
public enum ChecksumCases implements Cases {
    ANY;

    /** Both halves are the largest that Adler-32 has. */
    private static final int LARGEST_SEED = 0xfff0fff0;

    @Override
    public void run(Trial trial) {
        sums(trial);
    }

    private static void sums(Trial trial) {
        trial.runForResult(LARGEST_SEED, trial.ones(6007, 0), 6007);
        trial.runForResult(0x12345678, trial.noise(4567, 3), 4567);
        for (int length : new int[] {701, 207, 47, 15, 2}) {
            trial.runForResult(1, trial.noise(length, 1), length);
        }
    }
}
