// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.asm;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;
import static org.rvcrypto.graal.asm.Abi.*;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jdk.graal.compiler.asm.Label;
import jdk.vm.ci.code.Register;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;

/** The macros, run on CPUs with and without the extensions that shorten them. */
@RunWith(Parameterized.class)
public class MacroTest {
    private static final long[] SAMPLES = {0, -1, 0x5a5a_5a5a_5a5a_5a5aL, 0xa5a5_a5a5_a5a5_a5a5L, Long.MIN_VALUE, 0x8000_8080L};

    private final Extension[] extensions;
    private Machine machine;

    public MacroTest(List<Extension> extensions) {
        this.extensions = extensions.toArray(Extension[]::new);
    }

    @Parameterized.Parameters(name = "{0}")
    public static List<?> cpus() {
        return List.of(List.of(), List.of(Extension.ZBA, Extension.ZBB), List.of(Extension.ZBKB));
    }

    @Before
    public void start() throws Exception {
        machine = Programs.machineWith(extensions);
    }

    @After
    public void stop() throws IOException {
        machine.close();
    }

    @Test
    public void liLoadsAnyValueInEightInstructions() {
        assertEachValue((asm, value) -> {
            int start = asm.position();
            asm.uncompressed(() -> asm.li(A2, value));
            assertTrue("li " + value, asm.position() - start <= 8 * 4);
        }, value -> value);
        assertEachValue((asm, value) -> asm.li(A2, value), value -> value);
    }

    @Test
    public void addTakesAnyValue() {
        assertEachValue((asm, value) -> asm.add(A2, A1, value), value -> SAMPLES[2] + value);
    }

    @Test
    public void extensionsKeepTheLowBits() {
        for (int bits = 1; bits < 64; bits++) {
            int kept = bits;
            int dropped = 64 - bits;
            assertUnary((asm, source) -> asm.zeroExtend(A0, source, kept), value -> value << dropped >>> dropped);
            if (bits == 8 || bits == 16 || bits == 32) {
                assertUnary((asm, source) -> asm.signExtend(A0, source, kept), value -> value << dropped >> dropped);
            }
        }
    }

    @Test
    public void limitIsUnsigned() {
        machine.load(Programs.assemble(asm -> asm.limit(A0, A1), extensions));
        for (long value : SAMPLES) {
            for (long limit : SAMPLES) {
                assertEquals(Long.compareUnsigned(value, limit) < 0 ? value : limit, Programs.run(machine, value, limit));
            }
        }
    }

    @Test
    public void accessReachesAnyOffset() {
        for (int offset : new int[] {Integer.MIN_VALUE, -4097, -2049, -2048, 0, 2047, 2048, 6144, 0x7fff_f800, Integer.MAX_VALUE}) {
            machine.load(Programs.assemble(asm -> {
                asm.access(MemoryOp.LBU, A0, A1, offset);
                asm.access(MemoryOp.SB, A2, A1, offset);
            }, extensions));
            KernelCall call = Programs.call(machine);
            KernelCall.Region cell = call.data(new byte[] {7}, true);
            assertEquals(7, call.run(0, cell.address() - offset, 9));
            assertArrayEquals(new byte[] {9}, cell.bytes());
        }
    }

    @Test
    public void constantsAreAlignedSharedAndLittleEndian() {
        machine.load(Programs.assemble(asm -> {
            asm.constant(new byte[3]);
            Label words = asm.constant(new int[] {1, 2});
            assertSame(words, asm.constant(2L << 32 | 1));
            asm.la(A1, words);
            asm.emit(ImmediateOp.ANDI, A1, A1, 7);
            asm.load(MemoryOp.LD, A0, words);
            asm.emit(RegisterOp.ADD, A0, A0, A1);
        }, extensions));
        assertEquals(2L << 32 | 1, Programs.run(machine));
    }

    @Test
    public void alignPadsWithInstructionsThatDoNothing() {
        machine.load(Programs.assemble(asm -> IntStream.of(2, 4, 8, 64, 64).forEach(modulus -> {
            asm.emit(ImmediateOp.ADDI, A0, A0, 1);
            asm.align(modulus);
            assertEquals(0, asm.position() % modulus);
        }), extensions));
        assertEquals(5, Programs.run(machine, 0));
    }

    /** In place and from another register. */
    private void assertUnary(BiConsumer<RISCV64MacroAssembler, Register> macro, LongUnaryOperator expected) {
        for (Register source : List.of(A0, A1)) {
            machine.load(Programs.assemble(asm -> macro.accept(asm, source), extensions));
            for (long value : SAMPLES) {
                assertEquals(expected.applyAsLong(value), Programs.run(machine, source.equals(A0) ? value : 1, value));
            }
        }
    }

    /** The macro leaves its result in a2. The values are runs of ones and their neighbours, where the carries between parts go wrong. */
    private void assertEachValue(ObjLongConsumer<RISCV64MacroAssembler> macro, LongUnaryOperator expected) {
        LongStream runs = LongStream.range(0, 64 * 64).map(bounds -> (1L << bounds / 64) - (1L << bounds % 64));
        long[] values = LongStream.concat(runs.flatMap(run -> LongStream.of(run, ~run, run + 1, run + 0x800)), new Random(3).longs(1000)).toArray();
        machine.load(Programs.assemble(asm -> LongStream.of(values).forEach(value -> {
            macro.accept(asm, value);
            asm.emit(MemoryOp.SD, A2, A0, 0);
            asm.emit(ImmediateOp.ADDI, A0, A0, Long.BYTES);
        }), extensions));
        KernelCall call = Programs.call(machine);
        KernelCall.Region results = call.array(new byte[values.length * Long.BYTES], Long.BYTES, true);
        call.run(results.address(), SAMPLES[2]);
        ByteBuffer actual = ByteBuffer.wrap(results.bytes()).order(ByteOrder.LITTLE_ENDIAN);
        LongStream.of(values).forEach(value -> assertEquals(Long.toHexString(value), expected.applyAsLong(value), actual.getLong()));
    }
}
