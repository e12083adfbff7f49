// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.machine;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.riscv64.RISCV64;
import org.rvcrypto.graal.asm.Abi;

/**
 * One call on a {@link Machine}, wrapped in the checks that every kernel must pass: it keeps sp and each register that it does not declare,
 * changes no input, and writes nothing next to a buffer or above its stack pointer.
 */
public final class KernelCall {
    /** How much stack a kernel may use. */
    public static final int STACK_BYTES = 16 << 10;
    public static final long STACK_POINTER = Machine.BASE + Machine.SLOT + STACK_BYTES;

    private static final int MARGIN = 64;
    private static final byte CANARY = (byte) 0xa5;

    /**
     * Where buffers lie: this far from the guard page behind them, or from the one before them. Each further buffer of caller data lies
     * {@code skew} bytes farther off, modulo 16. The JDK's own arrays touch the guard page, or are as badly aligned as they can be.
     */
    public record Placement(boolean atEnd, int gap, int skew) {
    }

    /** Memory that the kernel may read, and perhaps write. */
    public final class Region {
        private final int offset;
        private final byte[] initial;
        private final boolean writable;

        private Region(int offset, byte[] initial, boolean writable) {
            this.offset = offset;
            this.initial = initial.clone();
            this.writable = writable;
        }

        public long address() {
            return Machine.BASE + offset;
        }

        public int length() {
            return initial.length;
        }

        public boolean isWritable() {
            return writable;
        }

        public byte[] bytes() {
            return read(offset, initial.length);
        }
    }

    private final Machine machine;
    private final Placement placement;
    private final List<Region> regions = new ArrayList<>();
    private final long junkSeed;
    private int nextGap;
    private long[] changedRegisters;

    public KernelCall(Machine machine, Placement placement) {
        this(machine, placement, 1);
    }

    /** The seed picks what earlier code has left in the registers, which may be its secrets. */
    public KernelCall(Machine machine, Placement placement, long junkSeed) {
        this.machine = machine;
        this.junkSeed = junkSeed;
        this.placement = placement;
        this.nextGap = placement.gap();
    }

    /** A buffer of the caller's, at any alignment. */
    public Region data(byte[] bytes, boolean writable) {
        int gap = nextGap;
        nextGap = (nextGap + placement.skew()) % 16;
        return place(bytes, gap, writable);
    }

    /** An array of the JDK's, whose length is a multiple of its alignment. It can be badly aligned while all the data is aligned well. */
    public Region array(byte[] bytes, int alignment, boolean writable) {
        return place(bytes, Integer.bitCount(placement.gap()) % 2 * alignment, writable);
    }

    public List<Region> regions() {
        return regions;
    }

    /** Returns a0. */
    public long run(long... arguments) {
        long[] before = new SplittableRandom(junkSeed).longs(32).toArray();
        before[Abi.SP.number] = STACK_POINTER;
        System.arraycopy(arguments, 0, before, Abi.A0.number, arguments.length);
        machine.memory.put(Machine.SLOT, new byte[STACK_BYTES]).put(Machine.SLOT + STACK_BYTES, canaries(MARGIN));
        long[] after = machine.call(before);
        changedRegisters = IntStream.range(0, after.length).mapToLong(i -> after[i] == before[i] || i < Abi.SP.number ? 0 : after[i]).toArray();

        for (Register register : RISCV64.cpuRegisters.subList(Abi.SP.number, 32)) {
            if (!machine.code().clobbers().contains(register)) {
                assertEquals("register " + register, before[register.number], after[register.number]);
            }
        }
        assertArrayEquals("the caller's stack", canaries(MARGIN), read(Machine.SLOT + STACK_BYTES, MARGIN));
        for (Region region : regions) {
            String name = "buffer " + regions.indexOf(region);
            int front = frontMargin(region.offset);
            int back = backMargin(region.offset + region.length());
            assertArrayEquals("before " + name, canaries(front), read(region.offset - front, front));
            assertArrayEquals("behind " + name, canaries(back), read(region.offset + region.length(), back));
            assertTrue(name + " is read-only", region.writable || Arrays.equals(region.initial, region.bytes()));
        }
        return after[Abi.A0.number];
    }

    /** What the last run left on a stack of zeros. */
    public byte[] stackResidue() {
        return read(Machine.SLOT, STACK_BYTES);
    }

    /** What the last run left in the integer registers, with 0 for each that it did not change. */
    public long[] registerResidue() {
        return changedRegisters;
    }

    public byte[] vectorResidue(int vlen) {
        return machine.vectorRegisters(vlen);
    }

    /** What the harness put into the vector registers before the call. */
    public byte[] vectorJunk(int vlen) {
        ByteBuffer junk = ByteBuffer.allocate(32 * vlen / Byte.SIZE).order(ByteOrder.LITTLE_ENDIAN);
        long word = new SplittableRandom(junkSeed).longs(32).toArray()[Abi.RA.number] | 0x0202020202020202L;
        while (junk.hasRemaining()) {
            junk.putLong(word);
        }
        return junk.array();
    }

    private Region place(byte[] bytes, int gap, boolean writable) {
        int slot = (2 + regions.size()) * Machine.SLOT;
        int offset = placement.atEnd() ? slot + Machine.SLOT - Machine.GUARD - gap - bytes.length : slot + gap;
        int end = offset + bytes.length;
        machine.memory.put(offset - frontMargin(offset), canaries(frontMargin(offset))).put(offset, bytes).put(end, canaries(backMargin(end)));
        regions.add(new Region(offset, bytes, writable));
        return regions.getLast();
    }

    private static int frontMargin(int start) {
        return Math.min(MARGIN, start % Machine.SLOT);
    }

    private static int backMargin(int end) {
        return Math.min(MARGIN, Machine.SLOT - Machine.GUARD - end % Machine.SLOT);
    }

    private byte[] read(int offset, int length) {
        byte[] bytes = new byte[length];
        machine.memory.get(offset, bytes);
        return bytes;
    }

    private static byte[] canaries(int count) {
        byte[] bytes = new byte[count];
        Arrays.fill(bytes, CANARY);
        return bytes;
    }
}
