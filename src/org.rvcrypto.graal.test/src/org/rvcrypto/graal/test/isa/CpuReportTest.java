// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.isa;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;
import static org.rvcrypto.graal.runtime.isa.CpuReport.*;
import static org.rvcrypto.graal.runtime.isa.Extension.*;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.vm.ci.riscv64.RISCV64;
import org.junit.Test;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.runtime.isa.CpuOverrides;
import org.rvcrypto.graal.runtime.isa.CpuReport;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.machine.Hwprobe;
import org.rvcrypto.graal.test.machine.Machine;
import org.rvcrypto.graal.test.machine.QemuCpu;

/** From what Linux says and what the owner adds to the extensions that code may use. The bits are those of asm/hwprobe.h. */
public class CpuReportTest {
    private static final long V_BIT = 1 << 2;
    private static final long ZBA_ZBB_BITS = 3 << 3;
    private static final long ZBC_BIT = 1 << 7;
    private static final long ZBKC_BIT = 1 << 9;
    private static final long ZVBB_BIT = 1 << 17;
    private static final long ZVKNED_BIT = 1 << 21;
    private static final long FAST = 3;

    @Test
    public void eachBitIsTheOneThatQemuSets() throws Exception {
        for (Extension extension : EnumSet.complementOf(EnumSet.of(M, A, F, D, FAST_MISALIGNED))) {
            Set<Extension> cpu = onBaseline(extension.isVector() ? List.of(V, extension) : List.of(extension));
            try (Machine machine = new Machine(new QemuCpu(cpu, 128))) {
                assertEquals(cpu, withBits(Hwprobe.ask(machine).get(KEY_EXTENSIONS)).reported());
            }
        }
    }

    @Test
    public void noHwprobeMeansRv64gcUnlessTheOwnerSaysMore() {
        CpuReport silent = Linux.report(Map.of(), false);
        assertUsable(silent, Map.of());
        assertUsable(silent, Map.of("with", "zba,zbb,v,zvbb"), ZBA, ZBB, V, ZVBB, ZVKB);
    }

    @Test
    public void partialAnswersCountForWhatTheySay() {
        assertUsable(withBits(ZBA_ZBB_BITS), Map.of(), ZBA, ZBB);
        assertUsable(Linux.report(Map.of(KEY_CPU_PERFORMANCE, FAST), false), Map.of(), FAST_MISALIGNED);
        assertUsable(withBits(ZBC_BIT), Map.of(), ZBC, ZBKC);
    }

    @Test
    public void unknownBitsAndKeysAreIgnored() {
        assertUsable(Linux.report(Map.of(KEY_EXTENSIONS, -1L << 36 | 1 << 6, 77L, -1L), false), Map.of());
    }

    @Test
    public void onlyFastCountsAsFastAndTheNewerKeyDecides() {
        for (long speed = 0; speed < 8; speed++) {
            assertEquals(speed == FAST, isFast(Map.of(KEY_CPU_PERFORMANCE, speed | 0x100)));
            assertEquals(speed == FAST, isFast(Map.of(KEY_CPU_PERFORMANCE, FAST, KEY_MISALIGNED_SCALAR, speed)));
            assertTrue(isFast(Map.of(KEY_CPU_PERFORMANCE, speed, KEY_MISALIGNED_SCALAR, FAST)));
        }
    }

    @Test
    public void prctlOverrulesHwprobeAndTheOwner() {
        CpuReport off = Linux.report(Map.of(KEY_EXTENSIONS, V_BIT | ZVKNED_BIT | ZBA_ZBB_BITS), true);
        assertEquals(onBaseline(List.of(V, ZVKNED, ZBA, ZBB)), off.reported());
        assertUsable(off, Map.of(), ZBA, ZBB);
        assertUsable(off, Map.of("with", "v,zvkg"), ZBA, ZBB);
    }

    @Test
    public void vectorExtensionsNeedV() {
        assertUsable(withBits(ZVKNED_BIT), Map.of("with", "zvkg"));
        assertUsable(withBits(ZVKNED_BIT), Map.of("with", "v"), V, ZVKNED);
        assertUsable(withBits(V_BIT | ZVKNED_BIT | ZVBB_BIT), Map.of("without", "v"));
    }

    @Test
    public void withoutBeatsWith() {
        assertUsable(withBits(ZBA_ZBB_BITS), Map.of("with", "zbb,zbs", "without", "zbb,zbs"), ZBA);
    }

    @Test
    public void turningOffAPartTurnsOffTheWhole() {
        assertUsable(withBits(ZBC_BIT | V_BIT | ZVBB_BIT), Map.of("without", "zbkc,zvkb"), V);
    }

    @Test
    public void turningOffTheWholeLeavesOnlyAPartThatIsNamedItself() {
        assertUsable(withBits(ZBC_BIT), Map.of("without", "zbc"));
        assertUsable(withBits(ZBC_BIT | ZBKC_BIT), Map.of("without", "zbc"), ZBKC);
        assertUsable(withBits(0), Map.of("with", "zbc", "without", "zbc"));
    }

    @Test
    public void theOwnerDecidesOnMisalignedAccess() {
        assertUsable(withBits(0), Map.of("misaligned", "fast"), FAST_MISALIGNED);
        assertUsable(Linux.report(Map.of(KEY_MISALIGNED_SCALAR, FAST), false), Map.of("misaligned", "slow"));
    }

    @Test
    public void theTargetDescriptionCarriesWhatJvmciCanName() {
        Set<Extension> extensions = onBaseline(List.of(V, ZBB));
        CpuTarget target = CpuTarget.of(extensions);
        assertEquals(extensions, target.extensions());
        Set<RISCV64.CPUFeature> features = ((RISCV64) target.description().arch).getFeatures();
        assertEquals(Stream.of("IMAFDCV".split("")).map(RISCV64.CPUFeature::valueOf).collect(Collectors.toSet()), features);
        features.remove(RISCV64.CPUFeature.V);
        assertFalse(target.has(V));
    }

    private static CpuReport withBits(long bits) {
        return Linux.report(Map.of(KEY_EXTENSIONS, bits), false);
    }

    private static boolean isFast(Map<Long, Long> hwprobe) {
        return Linux.report(hwprobe, false).usable(CpuOverrides.NONE).contains(FAST_MISALIGNED);
    }

    private static void assertUsable(CpuReport report, Map<String, String> properties, Extension... beyondRv64gc) {
        Set<Extension> expected = EnumSet.of(M, A, F, D, C);
        expected.addAll(List.of(beyondRv64gc));
        assertEquals(expected, report.usable(CpuOverridesTest.read(properties)));
    }
}
