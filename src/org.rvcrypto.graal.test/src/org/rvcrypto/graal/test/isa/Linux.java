// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.isa;

import static org.junit.Assert.assertNotNull;

import java.util.Map;
import org.rvcrypto.graal.runtime.isa.CpuReport;
import org.rvcrypto.graal.runtime.isa.VectorFault;

/**
 * A machine that is described to the probe.
 *
 * @param vectorLength in bits; null if a vector instruction would end in SIGILL
 */
public record Linux(Map<Long, Long> keys, int errno, boolean hasVectorsTurnedOff, Integer vectorLength, String release) implements CpuReport.Source {
    public static CpuReport report(Map<Long, Long> keys, boolean vectorsOff) {
        return new CpuReport(keys, keys.isEmpty() ? 38 : 0, vectorsOff ? VectorFault.TURNED_OFF : null, CpuReport.UNKNOWN);
    }

    @Override
    public int hwprobe(long key, Map<Long, Long> answers) {
        if (keys.containsKey(key)) {
            answers.put(key, keys.get(key));
        }
        return errno;
    }

    @Override
    public int vectorBytes() {
        assertNotNull("SIGILL", vectorLength);
        return vectorLength / Byte.SIZE;
    }
}
