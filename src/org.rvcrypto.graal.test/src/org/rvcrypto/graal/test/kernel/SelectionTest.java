// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.Test;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.isa.CpuOverrides;
import org.rvcrypto.graal.runtime.isa.CpuReport;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.isa.Linux;
import org.rvcrypto.graal.test.machine.Hwprobe;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;
import org.rvcrypto.graal.test.machine.QemuCpu;
import org.rvcrypto.graal.test.support.TestTools;

/** From a CPU's answer to hwprobe, through the catalogue, to kernels that run on that CPU. */
public class SelectionTest {
    /** The extension bits that Linux 6.4, 6.5 and 6.8 know, and all of them. */
    private static final long[] KNOWN_BITS = {3, 0x3f, (1L << 36) - 1, -1, -1, -1};

    private final Random random = new Random(Long.getLong("rvcrypto.test.seed", 13));

    @Test
    public void everyIntrinsicHasAKernelOnAnyCpu() {
        for (int i = 0; i < 1000; i++) {
            Set<Extension> cpu = i == 0 ? Extension.RV64GC : anyCpu();
            assertEquals("routines without a kernel on " + cpu, List.of(),
                    Catalogue.ROUTINES.stream().filter(each -> Catalogue.choice(each, cpu) == null).toList());
        }
    }

    @Test
    public void theChosenKernelsRunOnAnyCpuWhateverHwprobeLeavesOut() throws Exception {
        int kernelsRun = 0;
        for (int i = 0; i < (TestTools.all() ? 400 : 40); i++) {
            QemuCpu cpu = new QemuCpu(anyCpu(), 128 << random.nextInt(4));
            try (Machine machine = new Machine(cpu)) {
                CpuReport report = Linux.report(partOf(Hwprobe.ask(machine)), random.nextInt(10) == 0);
                for (Routine routine : Catalogue.INTRINSICS) {
                    Kernel choice = SelfContained.chosen(routine, report.usable(CpuOverrides.NONE));
                    assertFalse("vectors are off", report.vectorFault() != null && choice.needs().contains(Extension.V));
                    run(new KernelUnderTest(routine, choice, cpu.vlen()), machine, cpu + ", " + report);
                    kernelsRun++;
                }
            }
        }
        assertTrue(kernelsRun > 0);
    }

    private void run(KernelUnderTest subject, Machine machine, String setting) {
        machine.load(subject.kernel().assemble());
        for (int longest : new int[] {64, 700, 9000}) {
            KernelCall.Placement placement = new KernelCall.Placement(random.nextBoolean(), random.nextInt(16), random.nextInt(16));
            try {
                subject.check(machine, placement, random.nextInt(longest), random.nextInt(1000), Inputs.Fill.RANDOM, random.nextLong());
            } catch (AssertionError e) {
                throw new AssertionError(setting + ": " + e.getMessage(), e);
            }
        }
    }

    /** Some CPUs are poor and some rich, or kernels with many needs would hardly ever be chosen. */
    private Set<Extension> anyCpu() {
        double wealth = random.nextDouble(0.2, 1);
        Set<Extension> cpu = Extension.onBaseline(Stream.of(Extension.values()).filter(_ -> random.nextDouble() < wealth).toList());
        if (!cpu.contains(Extension.V)) {
            cpu.removeIf(Extension::isVector);
        }
        return cpu;
    }

    private Map<Long, Long> partOf(Map<Long, Long> answer) {
        long kept = random.nextInt(4) == 0 ? random.nextLong() | random.nextLong() : KNOWN_BITS[random.nextInt(KNOWN_BITS.length)];
        Map<Long, Long> part = new TreeMap<>(answer);
        part.compute(CpuReport.KEY_EXTENSIONS, (_, bits) -> bits & kept);
        part.keySet().removeIf(key -> random.nextInt(key == CpuReport.KEY_EXTENSIONS ? 10 : 2) == 0);
        return part;
    }
}
