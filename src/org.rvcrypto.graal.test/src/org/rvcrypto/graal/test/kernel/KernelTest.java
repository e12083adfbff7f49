// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.kernel.formula.Core;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;
import org.rvcrypto.graal.test.support.TestTools;

/** Every kernel against the references, on a CPU that has its extensions and no others. */
@RunWith(Parameterized.class)
public class KernelTest {
    private static final int MIB = 1 << 20;

    private final KernelUnderTest subject;
    private final Random random = new Random(7);
    private Machine machine;
    private int variant;

    public KernelTest(Object subject) {
        this.subject = (KernelUnderTest) subject;
    }

    @Parameterized.Parameters(name = "{0}")
    public static List<?> kernels() {
        return KernelUnderTest.all();
    }

    @Before
    public void start() throws Exception {
        machine = subject.start();
    }

    @After
    public void stop() throws IOException {
        machine.close();
    }

    @Test
    public void everyShortLengthAgainstBothGuardPages() {
        int granule = Oracle.of(subject.routine()).granule();
        for (int length = 0; length <= Math.max(300, 40 * granule); length += granule) {
            for (int repeat = 0; repeat < (granule == 1 ? 1 : 3); repeat++) {
                check(new KernelCall.Placement(true, 0, 0), length, Inputs.Fill.RANDOM);
                check(new KernelCall.Placement(false, 0, 0), length, Inputs.Fill.RANDOM);
                check(anywhere(), length, Inputs.Fill.RANDOM);
            }
            variant++;
        }
    }

    @Test
    public void everyOffset() {
        for (int gap = 0; gap < 16; gap++) {
            for (int length : new int[] {1, 7, 16, 47, 64, 133, 599, 2500}) {
                check(new KernelCall.Placement(false, gap, 0), length, Inputs.Fill.RANDOM);
                check(new KernelCall.Placement(false, gap, random.nextInt(1, 16)), length, Inputs.Fill.RANDOM);
            }
        }
    }

    /** Loops take multiples of 64 bytes, or Adler32's 5552; the long sweep tries every length instead. */
    @Test
    public void aroundLoopBoundaries() {
        int granule = Oracle.of(subject.routine()).granule();
        for (int edge = 320; edge <= 4224; edge += 64) {
            int reach = TestTools.all() ? 32 : granule;
            for (int length = edge - reach; length <= edge + reach; length += granule) {
                check(anywhere(), length, Inputs.Fill.RANDOM);
            }
        }
        for (int edge : new int[] {5552, 8192, 2 * 5552, 16384, 24576, 32768, 65536}) {
            for (int length = edge - granule; length <= edge + granule; length += granule) {
                check(anywhere(), length, Inputs.Fill.RANDOM);
            }
        }
        for (int i = 0; i < (TestTools.all() ? 200 : 12); i++) {
            check(anywhere(), random.nextInt(4224, 40_000), Inputs.Fill.RANDOM);
        }
    }

    @Test
    public void carryHeavyInputs() {
        for (int i = 0; i < (TestTools.all() ? 3000 : 200); i++) {
            Inputs.Fill fill = i % 10 == 0 ? Inputs.Fill.ZEROS : i % 10 < 4 ? Inputs.Fill.ONES : Inputs.Fill.EXTREMES;
            check(anywhere(), random.nextInt(i % 4 == 0 ? 5000 : 200), fill);
        }
        // Enough to overflow any accumulator that is reduced too late. No call of AES is longer than 1 MiB.
        boolean checksum = subject.routine().resultType() == int.class;
        check(anywhere(), checksum ? 2 * MIB + 77 : TestTools.all() ? MIB : 102_400, Inputs.Fill.ONES);
    }

    /** Both forms meet the same references, on the same inputs. */
    @Test
    public void theUnscheduledFormGivesTheSame() {
        Runnable calls = () -> IntStream.of(16, 48, 300, 2500).forEach(length -> IntStream.range(0, 6).forEach(each -> subject.check(machine,
                new KernelCall.Placement(false, 5 * each % 8, 0), length, each, each < 3 ? Inputs.Fill.RANDOM : Inputs.Fill.EXTREMES, each)));
        calls.run();
        Core.UNSCHEDULED.schedules(() -> machine.load(subject.kernel().assemble()));
        calls.run();
    }

    /** The two calls differ in their secrets, and in the junk that they find in the registers. */
    @Test
    public void leavesNoSecretOnTheStack() {
        for (int length : new int[] {16, 48, 100, 1000, 5000, 20_000}) {
            for (int i = 0; i < 6; i++) {
                KernelCall.Placement placement = anywhere();
                byte[] first = subject.check(machine, placement, length, i, Inputs.Fill.RANDOM, 1).stackResidue();
                byte[] second = subject.check(machine, placement, length, i, Inputs.Fill.RANDOM, 2).stackResidue();
                assertArrayEquals("the stack after " + length + " bytes, variant " + i, first, second);
            }
        }
    }

    @Test
    public void leavesNoKeyInARegister() {
        for (int length : subject.routine().clearsRegisters() ? new int[] {16, 48, 100, 1000, 20_000} : new int[0]) {
            for (int i = 0; i < 6; i++) {
                KernelCall call = subject.check(machine, anywhere(), length, i, Inputs.Fill.RANDOM, 1);
                long[] registers = call.registerResidue();
                if (subject.routine().resultType() != void.class) {
                    registers[Abi.A0.number] = 0;
                }
                // Clearing the vectors leaves their length in t0.
                registers[Abi.T0.number] &= ~(subject.vlen() / 8);
                assertArrayEquals("the registers after " + length + " bytes", new long[registers.length], registers);
                byte[] vectors = call.vectorResidue(subject.vlen());
                assertTrue("the vector registers after " + length + " bytes", Arrays.equals(new byte[vectors.length], vectors)
                        || Arrays.equals(call.vectorJunk(subject.vlen()), vectors));
            }
        }
    }

    private KernelCall.Placement anywhere() {
        return new KernelCall.Placement(random.nextBoolean(), random.nextInt(16), random.nextInt(16));
    }

    private void check(KernelCall.Placement placement, int length, Inputs.Fill fill) {
        subject.check(machine, placement, length, variant++, fill, random.nextLong());
    }
}
