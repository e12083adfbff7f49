// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.runtime.selftest.Subject;
import org.rvcrypto.graal.test.machine.KernelCall;

/** A call of a self-test, as a model sees it: the arguments by their names in the contract, and the memory that they point into. */
record ModelCall(Routine routine, long[] registers, ByteBuffer memory) {
    static Subject subject(Routine routine, ToIntFunction<ModelCall> model) {
        return new OnBytes() {
            @Override
            public long address() {
                return 0;
            }

            @Override
            public int call(long[] registers, byte[] bytes, int length) {
                return model.applyAsInt(new ModelCall(routine, registers, ByteBuffer.wrap(bytes, 0, length).order(ByteOrder.LITTLE_ENDIAN)));
            }
        };
    }

    /** Runs a kernel and its model on the same memory, which the arguments with these indexes point into. Both must leave the same. */
    static void compare(KernelCall call, Routine routine, byte[] memory, long[] arguments, int... addresses) {
        KernelCall.Region region = call.array(memory, Long.BYTES, true);
        long[] registers = arguments.clone();
        IntStream.of(addresses).forEach(i -> registers[i] += region.address());
        int result = (int) call.run(registers);
        int expected = Oracle.of(routine).model().applyAsInt(new ModelCall(routine, arguments, littleEndian(memory)));
        assertArrayEquals(memory, region.bytes());
        assertEquals(expected, routine.resultType() == void.class ? 0 : result);
    }

    static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The memory from this address on. */
    ByteBuffer at(String name) {
        return memory.slice(get(name), memory.limit() - get(name)).order(ByteOrder.LITTLE_ENDIAN);
    }

    long wide(String name) {
        return registers[routine.parameterNames().indexOf(name)];
    }

    int get(String name) {
        return (int) wide(name);
    }

    /** As many bytes as the argument {@code length} says. */
    byte[] read(String name) {
        return read(name, get("length"));
    }

    byte[] read(String name, int length) {
        return read(get(name), length);
    }

    byte[] read(int address, int length) {
        return read(memory, address, length);
    }

    static byte[] read(ByteBuffer memory, int address, int length) {
        byte[] bytes = new byte[length];
        memory.get(address, bytes);
        return bytes;
    }

    /** Like the other writers, it returns the result of a routine that has none. */
    int write(String name, byte[] bytes) {
        memory.put(get(name), bytes);
        return 0;
    }

    /** Five longs, low first. */
    BigInteger limbs(String name, int bits) {
        return IntStream.range(0, 5).mapToObj(i -> BigInteger.valueOf(memory.getLong(get(name) + 8 * i)).shiftLeft(bits * i))
                .reduce(BigInteger.ZERO, BigInteger::add);
    }

    int putLimbs(String name, int bits, BigInteger value) {
        IntStream.range(0, 5).forEach(i -> memory.putLong(get(name) + 8 * i, value.shiftRight(bits * i).longValue() & (i == 4 ? -1
                : ~(-1L << bits))));
        return 0;
    }

    /** Ints, high first. */
    BigInteger number(String name, String ints) {
        return new BigInteger(1, swapped(read(name, 4 * get(ints)), 4));
    }

    int putNumber(String name, int ints, BigInteger value) {
        IntStream.range(0, ints).forEach(i -> memory.putInt(get(name) + 4 * i, value.shiftRight(32 * (ints - 1 - i)).intValue()));
        return 0;
    }

    static byte[] reversed(byte[] bytes) {
        return org.bouncycastle.util.Arrays.reverse(bytes);
    }

    static byte[] swapped(byte[] words, int word) {
        byte[] swapped = new byte[words.length];
        for (int i = 0; i < words.length; i++) {
            swapped[i] = words[i ^ word - 1];
        }
        return swapped;
    }
}
