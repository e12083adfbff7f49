// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader.linux;

import java.util.Map;
import jdk.internal.misc.Unsafe;
import org.rvcrypto.graal.runtime.isa.CpuReport;

/** Asks Linux for what all the CPUs that are online have in common. By itself it goes through the {@link Gate}, which must be open. */
public class CpuProbe implements CpuReport.Source {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final int PRCTL = 167;
    private static final int HWPROBE = 258;
    private static final int PR_RISCV_V_GET_CONTROL = 70;
    private static final int VECTOR_STATE_MASK = 3;
    private static final int VECTOR_STATE_OFF = 1;

    /** As {@link Gate#systemCall}. */
    protected long call(long number, long first, long second, long third) {
        return Gate.systemCall(number, first, second, third);
    }

    @Override
    public int vectorBytes() {
        return Gate.vectorBytes();
    }

    @Override
    public int hwprobe(long key, Map<Long, Long> answers) {
        long pair = UNSAFE.allocateMemory(2 * Long.BYTES);
        try {
            UNSAFE.putLong(pair, key);
            long status = call(HWPROBE, pair, 1, 0);
            // Linux replaces a key that it does not know by -1.
            if (status == 0 && UNSAFE.getLong(pair) == key) {
                answers.put(key, UNSAFE.getLong(pair + Long.BYTES));
            }
            return (int) -status;
        } finally {
            UNSAFE.freeMemory(pair);
        }
    }

    @Override
    public boolean hasVectorsTurnedOff() {
        long control = call(PRCTL, PR_RISCV_V_GET_CONTROL, 0, 0);
        return control >= 0 && (control & VECTOR_STATE_MASK) == VECTOR_STATE_OFF;
    }

    @Override
    public String release() {
        return System.getProperty("os.version");
    }
}
