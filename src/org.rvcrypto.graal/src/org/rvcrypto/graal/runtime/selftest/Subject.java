// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.selftest;

/** What a {@link Trial} calls: a kernel, wherever it runs. */
public interface Subject {
    /** Where the trial's memory lies during a call. It is a multiple of 8. */
    long address();

    /** Calls the kernel with a0 to a7, and returns the low half of a0. The kernel may touch the first {@code length} bytes of the memory. */
    int call(long[] registers, long[] memory, int length);
}
