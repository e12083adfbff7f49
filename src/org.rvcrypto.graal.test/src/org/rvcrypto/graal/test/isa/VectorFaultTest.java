// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.isa;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Test;
import org.rvcrypto.graal.runtime.isa.CpuOverrides;
import org.rvcrypto.graal.runtime.isa.CpuReport;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.isa.VectorFault;

/** Vector units that are reported and must not be used, simulated at the probe that JVMs and images share. */
public class VectorFaultTest {
    private static final long V_ZBB = 1 << 2 | 1 << 4;
    private static final CpuOverrides FORCED = new CpuOverrides(Set.of(Extension.V), Set.of());

    @Test
    public void theDraftIsKnownByItsVendorWithoutRunningAnything() {
        Linux c910 = new Linux(core(0x5b7, 0), 0, false, null, "6.6.73-th1520");
        assertEquals(VectorFault.DRAFT, fault(c910, CpuOverrides.NONE));
        assertEquals(VectorFault.DRAFT, fault(c910, FORCED));
        assertNull(fault(new Linux(core(0x5b7, 0x8000000009140d00L), 0, false, 128, "6.6.36"), CpuOverrides.NONE));
    }

    @Test
    public void theDraftIsKnownByItsAnswerToVsetvli() {
        assertEquals(VectorFault.DRAFT, fault(new Linux(core(0x5b7, 7), 0, false, 0, "6.6.0"), CpuOverrides.NONE));
        assertEquals(VectorFault.DRAFT, fault(new Linux(Map.of(), 38, false, 0, "5.10.113"), FORCED));
    }

    @Test
    public void nothingRunsOnAUnitThatIsAbsentOrOff() {
        assertNull(CpuReport.ask(new Linux(Map.of(CpuReport.KEY_EXTENSIONS, 16L), 0, false, null, "6.12"), CpuOverrides.NONE).vectorFault());
        assertEquals(VectorFault.TURNED_OFF, fault(new Linux(core(0x710, 1), 0, true, null, "6.12"), FORCED));
    }

    @Test
    public void onlyTheFirstReleasesOf68LoseLongVectors() {
        for (String release : List.of("6.8.0", "6.8.0-31-generic", "6.8.0-rc3", "6.8.4", "6.8.4+")) {
            assertEquals(release, VectorFault.SPOILED_BY_SIGNALS, fault(board(256, release), CpuOverrides.NONE));
            assertNull(release, fault(board(128, release), CpuOverrides.NONE));
            assertNull(release, fault(board(256, release), FORCED));
        }
        for (String release : List.of("6.6.63", "6.7.12", "6.8.5", "6.8.10", "6.8.12-1", "6.9.0", "6.18.3", "16.8.1", "")) {
            assertNull(release, fault(board(256, release), CpuOverrides.NONE));
        }
    }

    @Test
    public void noVlenBeyondTheTestedOnes() {
        assertNull(fault(board(1024, "6.12"), CpuOverrides.NONE));
        assertEquals(VectorFault.TOO_LONG, fault(board(2048, "6.12"), CpuOverrides.NONE));
        assertEquals(VectorFault.TOO_LONG, fault(board(65_536, "6.12"), FORCED));
    }

    private static Linux board(int vlen, String release) {
        return new Linux(core(0x710, 0x8000000058000001L), 0, false, vlen, release);
    }

    private static Map<Long, Long> core(long vendor, long architecture) {
        return Map.of(CpuReport.KEY_VENDOR, vendor, CpuReport.KEY_ARCHITECTURE, architecture, CpuReport.KEY_EXTENSIONS, V_ZBB);
    }

    /** A fault costs V, and nothing else. */
    private static VectorFault fault(Linux machine, CpuOverrides overrides) {
        CpuReport report = CpuReport.ask(machine, overrides);
        assertEquals(report.vectorFault() == null, report.usable(overrides).contains(Extension.V));
        assertEquals(machine.errno() == 0, report.usable(overrides).contains(Extension.ZBB));
        return report.vectorFault();
    }
}
