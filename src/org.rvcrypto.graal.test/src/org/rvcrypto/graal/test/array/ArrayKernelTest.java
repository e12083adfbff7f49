// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.array;

import static org.junit.Assert.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import jdk.vm.ci.code.Register;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.array.ArrayRoutines;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;
import org.rvcrypto.graal.test.machine.QemuCpu;
import org.rvcrypto.graal.test.support.TestTools;
import org.rvcrypto.graal.test.trace.Tracer;

/** Every array kernel under QEMU: its results at all lengths and alignments, and from a trace, where it reads and writes. */
@RunWith(Parameterized.class)
public class ArrayKernelTest {
    private static final int OFFSET_PAIRS = 64;

    @Parameterized.Parameter(0)
    public Routine routine;
    @Parameterized.Parameter(1)
    public Kernel kernel;

    private final Random random = new Random(4);

    @Parameterized.Parameters(name = "{0}/{1}")
    public static List<Object[]> kernels() {
        Pattern wanted = Pattern.compile(System.getProperty("rvcrypto.test.kernels", ""));
        return ArrayRoutines.FAMILY.routines().stream().flatMap(routine -> routine.kernels().stream()
                .map(kernel -> new Object[] {routine, kernel}))
                .filter(each -> wanted.matcher(each[0] + "/" + each[1]).find()).toList();
    }

    @Test
    public void agreesWithAPlainLoop() throws Exception {
        for (int vlen : usesVectors() ? List.of(128, 256, 512, 1024) : List.of(0)) {
            try (Machine machine = new Machine(QemuCpu.exactlyFor(kernel, vlen))) {
                machine.load(kernel.assemble());
                // Vector code has no path that depends on alignment.
                int shortCalls = TestTools.all() ? 8 * OFFSET_PAIRS : usesVectors() ? 2 : OFFSET_PAIRS;
                for (int length = 0; length <= 300; length++) {
                    int start = random.nextInt(OFFSET_PAIRS);
                    for (int i = 0; i < (length <= 40 ? shortCalls : Math.ceilDiv(shortCalls, 16)); i++) {
                        check(machine, length, i == 1 && length > 40 ? 0 : (start + 19 * i) % OFFSET_PAIRS);
                    }
                }
                for (int length : new int[] {511, 512, 513, 1023, 1024, 1025, 2049, 5000, TestTools.all() ? 300_001 : 9001}) {
                    check(machine, length, 0);
                    check(machine, length, random.nextInt(OFFSET_PAIRS));
                }
            }
        }
    }

    @Test
    public void staysAlignedAndWithinItsWords() throws Exception {
        try (Tracer tracer = new Tracer(kernel, usesVectors() ? 128 : 0)) {
            for (int i = 0; i < (TestTools.all() ? 40 : 2) * OFFSET_PAIRS; i += usesVectors() ? 7 : 1) {
                int length = i % 5 == 0 ? random.nextInt(32, 100) : random.nextInt(18);
                int offsets = i % 15 == 0 ? 0 : i % OFFSET_PAIRS;
                KernelCall call = check(tracer.machine(), length, offsets);
                try {
                    tracer.check(call);
                } catch (AssertionError e) {
                    throw blame(length, offsets, e);
                }
            }
        }
    }

    /** What a kernel writes, its caller must spill. Compiled Java keeps nothing in t0 to t2. */
    @Test
    public void writesOnlyArgumentAndScratchRegisters() {
        List<Register> others = new ArrayList<>(kernel.assemble().clobbers());
        others.removeAll(Abi.ARGUMENTS);
        others.removeAll(List.of(Abi.T0, Abi.T1, Abi.T2));
        assertEquals(List.of(), others);
    }

    private boolean usesVectors() {
        return kernel.needs().contains(Extension.V);
    }

    private KernelCall check(Machine machine, int length, int offsets) {
        try {
            return new ArrayExercise(machine, routine, length, offsets, random.nextLong()).check(routine);
        } catch (AssertionError e) {
            throw blame(length, offsets, e);
        }
    }

    private static AssertionError blame(int length, int offsets, AssertionError cause) {
        return new AssertionError(String.format("length %d, offsets %02o: %s", length, offsets, cause.getMessage()), cause);
    }
}
