// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.loader.linux;

import java.util.HashMap;
import java.util.Map;
import jdk.internal.misc.Unsafe;
import org.rvcrypto.graal.isa.CpuReport;

/** Asks Linux for what all the CPUs that are online have in common. */
public final class CpuProbe {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final int PR_RISCV_V_GET_CONTROL = 70;
    private static final int VECTOR_STATE_MASK = 3;
    private static final int VECTOR_STATE_OFF = 1;

    private CpuProbe() {
    }

    public static CpuReport ask(Syscalls linux) {
        Map<Long, Long> answers = new HashMap<>();
        long pair = UNSAFE.allocateMemory(2 * Long.BYTES);
        try {
            for (long key : CpuReport.KEYS) {
                UNSAFE.putLong(pair, key);
                // Linux replaces a key that it does not know by -1.
                if (linux.call(Syscalls.HWPROBE, pair, 1, 0) == 0 && UNSAFE.getLong(pair) == key) {
                    answers.put(key, UNSAFE.getLong(pair + Long.BYTES));
                }
            }
        } finally {
            UNSAFE.freeMemory(pair);
        }
        long control = linux.call(Syscalls.PRCTL, PR_RISCV_V_GET_CONTROL, 0, 0);
        return new CpuReport(answers, control != -1 && (control & VECTOR_STATE_MASK) == VECTOR_STATE_OFF);
    }
}
