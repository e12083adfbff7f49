// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertArrayEquals;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.kernel.formula.Core;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;
import org.rvcrypto.graal.test.support.TestTools;

/** As {@link KernelTest} and {@link TraceTest}, for the kernels that do whole operations. They have kinds of operation in place of lengths. */
@RunWith(Parameterized.class)
public class WholeOperationTest {
    private static final KernelCall.Placement AT_THE_GUARD = new KernelCall.Placement(true, 0, 0);
    /** A traced operation takes seconds. The first two of each kernel are those that most depend on a key. */
    private static final int TRACED = 2;

    private final KernelUnderTest subject;
    private final int operations;

    public WholeOperationTest(Object subject) {
        this.subject = (KernelUnderTest) subject;
        operations = Oracle.of(this.subject.routine()).operations();
    }

    @Parameterized.Parameters(name = "{0}")
    public static List<?> kernels() {
        return KernelUnderTest.whole();
    }

    @Test
    public void randomAndExtremeNumbersGiveTheReferences() throws Exception {
        List<Inputs.Fill> fills = List.of(Inputs.Fill.ZEROS, Inputs.Fill.ONES, Inputs.Fill.RANDOM, Inputs.Fill.RANDOM);
        try (Machine machine = subject.start()) {
            for (int variant = 0; variant < operations * (TestTools.all() ? 400 : 24); variant++) {
                int round = variant / operations;
                subject.check(machine, AT_THE_GUARD, 0, variant, round < fills.size() ? fills.get(round) : Inputs.Fill.EXTREMES, variant);
            }
            Core.UNSCHEDULED.schedules(() -> machine.load(subject.kernel().assemble()));
            IntStream.range(0, operations).forEach(variant -> subject.check(machine, AT_THE_GUARD, 0, variant, Inputs.Fill.RANDOM, 1));
        }
    }

    @Test
    public void leavesNoSecretOnTheStackOrInARegister() throws Exception {
        try (Machine machine = subject.start()) {
            for (int variant = 0; variant < operations; variant++) {
                KernelCall call = subject.check(machine, AT_THE_GUARD, 0, variant, Inputs.Fill.RANDOM, 1);
                long[] registers = call.registerResidue();
                registers[Abi.A0.number] = 0;
                assertArrayEquals(new long[registers.length], registers);
                // A digest's loop leaves its addresses.
                byte[] stack = call.stackResidue();
                assertArrayEquals(stack, subject.check(machine, AT_THE_GUARD, 0, variant, Inputs.Fill.RANDOM, 2).stackResidue());
            }
        }
    }

    @Test
    public void noBranchAndNoAddressDependsOnAKey() throws Exception {
        List<Integer> secret = Oracle.of(subject.routine()).secret();
        boolean isBest = subject.kernel().name().equals(SelfContained.kernels(subject.routine()).getFirst().name()) && subject.vlen() <= 128;
        try (TraceSweep sweep = new TraceSweep(subject)) {
            for (int variant : secret.subList(0, TestTools.all() ? secret.size() : Math.min(secret.size(), isBest ? TRACED : 1))) {
                sweep.check(new TraceSweep.Shape(AT_THE_GUARD, 0, variant, Inputs.Fill.EXTREMES));
            }
        }
    }
}
