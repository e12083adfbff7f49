// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.asm;

import static org.junit.Assert.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Test;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorRegister;
import org.rvcrypto.graal.asm.VectorType;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.machine.Machine;
import org.rvcrypto.graal.test.support.TestTools;

/** LLVM does not know vtype, so QEMU judges the rest: whatever we accept, on any registers and under any type, must run without a trap. */
public class VectorLegalityTest {
    /** The turn whose integer register is a6. */
    private static final int HARMLESS_SCALARS = 5;

    @Test
    public void whateverIsAcceptedRuns() throws Exception {
        Random random = new Random(11);
        try (Machine machine = Programs.machineWith(Extension.values())) {
            for (VectorType type : VectorSamples.types()) {
                for (int round = 0; round < (TestTools.all() ? 100 : 12); round++) {
                    VectorSamples some = crowded(random);
                    run(machine, type, Stream.concat(some.needingType().stream(), some.accesses(round % 3 == 0 ? random.nextInt(2, 9) : 1).stream())
                            .map(sample -> sample.under(type)).filter(sample -> sample.isAccepted() && qemuCanRun(sample, type)).toList());
                }
            }
        }
    }

    /** With one register to a group, an overlap that LLVM refuses is one that it can be sure of. */
    @Test
    public void whateverOverlapLlvmRefusesIsRefused() throws Exception {
        List<Sample> samples = new ArrayList<>();
        List<VectorRegister> three = List.of(VectorRegister.V0, VectorRegister.V8, VectorRegister.V16);
        for (int pattern = 0; pattern < 27; pattern++) {
            new VectorSamples(three.get(pattern % 3), three.get(pattern / 3 % 3), three.get(pattern / 9), 1).needingType()
                    .forEach(sample -> samples.add(sample.under(VectorType.of(Sew.E32, Lmul.M1))));
        }
        List<String> theirs = Llvm.encode(List.of(Sample.ALL_BUT_C), samples);
        assertEquals(List.of(), IntStream.range(0, samples.size()).filter(i -> theirs.get(i).equals(Sample.REFUSED)).mapToObj(samples::get)
                .filter(Sample::isAccepted).map(Sample::text).toList());
    }

    /** QEMU refuses SHA-2 on part of a register, even where that holds a whole element group. */
    private static boolean qemuCanRun(Sample sample, VectorType type) {
        return type.lmul().log2() >= 0 || !sample.mnemonic().startsWith("vsha2");
    }

    /** Registers that are often aligned, and often near each other. */
    private static VectorSamples crowded(Random random) {
        int step = 1 << random.nextInt(4);
        int first = random.nextBoolean() ? 0 : 32 - 4 * step;
        Supplier<VectorRegister> any = () -> VectorRegister.V0.plus(first + step * random.nextInt(4));
        return new VectorSamples(any.get(), any.get(), any.get(), HARMLESS_SCALARS);
    }

    private static void run(Machine machine, VectorType type, List<Sample> samples) {
        RISCV64MacroAssembler asm = new RISCV64MacroAssembler(Sample.EVERYTHING);
        asm.vsetivli(Abi.ZERO, 0, type);
        samples.forEach(sample -> sample.body().accept(asm));
        asm.ret();
        machine.load(new Kernel.Code(asm.close(true), asm.writtenRegisters()));
        try {
            Programs.run(machine);
        } catch (AssertionError e) {
            Matcher offset = Pattern.compile("offset 0x(\\w+)").matcher(e.getMessage());
            String culprit = offset.find() ? samples.get(Integer.parseInt(offset.group(1), 16) / 4 - 1).text() : "something";
            throw new AssertionError(culprit + " fails under " + type, e);
        }
    }
}
