// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

import org.rvcrypto.graal.runtime.selftest.KnownAnswer;

/** Where a process has its kernels: in HotSpot's code cache, or in an image. */
public interface KernelStore extends KernelTable {
    KnownAnswer knownAnswer(RoutineId routine);

    /** Makes a tier ready to run, tells it where the kernels are that it calls, and returns the address of its entry. */
    long place(RoutineId routine, int tier, long[] callees);

    /** Calls an entry with a0 to a7, and returns a0. */
    long call(long entry, long[] registers);

    /** The address of the long in which the routine's calls are counted. */
    long counter(RoutineId routine);
}
