// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image.program;

import static org.junit.Assert.*;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import jdk.internal.misc.Unsafe;
import org.rvcrypto.graal.test.jvm.Vm;

/** What an image has in place of the JVM's copies and array loops, against plain loops. It needs -Drvcrypto.count=true. */
public class MemoryChecks {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final int SIZE = 96;
    private static final int LONGEST = 70;

    private final byte[] noise = new byte[SIZE];

    public MemoryChecks() {
        new Random(5).nextBytes(noise);
    }

    public void copiesAtEveryAlignmentAndOverlap() {
        for (int from = 0; from < 18; from++) {
            for (int to = 0; to < 18; to++) {
                for (int length = 0; length <= LONGEST; length++) {
                    byte[] expected = noise.clone();
                    for (int i = 0; i < length; i++) {
                        expected[to + i] = noise[from + i];
                    }
                    byte[] apart = noise.clone();
                    byte[] within = noise.clone();
                    System.arraycopy(noise, from, apart, to, length);
                    System.arraycopy(within, from, within, to, length);
                    if (!isSame(expected, apart) || !isSame(expected, within)) {
                        fail(length + " bytes from " + from + " to " + to);
                    }
                }
            }
        }
    }

    public void copiesOfWiderElementsAndOfBadRanges() {
        long[] longs = new Random(6).longs(20).toArray();
        char[] chars = "abcdefghijklmnopqrst".toCharArray();
        int[] edges = {Integer.MIN_VALUE, -1, 0, 1, 4, 8, 9, 12, 19, 20, 21, Integer.MAX_VALUE};
        for (int from : edges) {
            for (int to : edges) {
                for (int length : edges) {
                    long[] ofLongs = longs.clone();
                    char[] ofChars = new char[chars.length];
                    boolean fits = Math.min(Math.min(from, to), length) >= 0 && Math.max(from, to) + (long) length <= longs.length;
                    if (fits) {
                        System.arraycopy(ofLongs, from, ofLongs, to, length);
                        System.arraycopy(chars, from, ofChars, to, length);
                    } else {
                        assertThrows(ArrayIndexOutOfBoundsException.class, () -> System.arraycopy(ofLongs, from, ofLongs, to, length));
                        assertThrows(ArrayIndexOutOfBoundsException.class, () -> System.arraycopy(chars, from, ofChars, to, length));
                    }
                    for (int i = 0; i < longs.length; i++) {
                        boolean copied = fits && i >= to && i < to + length;
                        assertEquals(longs[copied ? i - to + from : i], ofLongs[i]);
                        assertEquals(copied ? chars[i - to + from] : 0, ofChars[i]);
                    }
                }
            }
        }
        byte[] perhaps = noise[0] == noise[1] ? noise : null;
        assertThrows(NullPointerException.class, () -> System.arraycopy(perhaps, 0, noise, 0, 0));
    }

    public void fillsAtEveryAlignment() {
        for (int from = 0; from < 9; from++) {
            for (int length = 0; length <= LONGEST; length++) {
                byte[] filled = noise.clone();
                UNSAFE.setMemory(filled, Unsafe.ARRAY_BYTE_BASE_OFFSET + from, length, (byte) -3);
                for (int i = 0; i < SIZE; i++) {
                    assertEquals(i >= from && i < from + length ? -3 : noise[i], filled[i]);
                }
            }
        }
    }

    public void swappingCopiesAtEveryAlignment() {
        for (int element : new int[] {2, 4, 8}) {
            for (int from = 0; from < 9; from++) {
                for (int to = 0; to < 9; to++) {
                    byte[] swapped = noise.clone();
                    UNSAFE.copySwapMemory(swapped, Unsafe.ARRAY_BYTE_BASE_OFFSET + from, swapped, Unsafe.ARRAY_BYTE_BASE_OFFSET + to, 40, element);
                    for (int i = 0; i < SIZE; i++) {
                        assertEquals(i >= to && i < to + 40 ? noise[from + (i - to ^ element - 1)] : noise[i], swapped[i]);
                    }
                }
            }
        }
    }

    public void buffersAtEveryAlignment() {
        for (ByteBuffer buffer : List.of(ByteBuffer.allocate(SIZE), ByteBuffer.allocateDirect(SIZE))) {
            for (int offset = 0; offset < 9; offset++) {
                long expected = 0;
                for (int i = 7; i >= 0; i--) {
                    expected = expected << Byte.SIZE | noise[offset + i] & 0xff;
                }
                ByteBuffer view = buffer.put(0, noise).slice(offset, 16).order(ByteOrder.LITTLE_ENDIAN);
                assertEquals(expected, view.getLong(0));
                assertEquals(expected, view.asLongBuffer().get(0));
                assertEquals((int) expected, view.asIntBuffer().get(0));
                assertEquals(Long.reverseBytes(expected), view.putLong(8, expected).order(ByteOrder.BIG_ENDIAN).getLong(8));
            }
        }
    }

    /** The bulk goes to a kernel, and single bytes to Java of the image's own. */
    public void checksumsOfSingleBytesAgreeWithTheKernels() {
        for (Supplier<Checksum> kind : List.<Supplier<Checksum>>of(CRC32::new, Adler32::new)) {
            Checksum single = kind.get();
            Checksum bulk = kind.get();
            for (int round = 0; round < 20; round++) {
                bulk.update(noise);
                for (byte value : noise) {
                    single.update(value);
                }
                assertEquals(bulk.getValue(), single.getValue());
            }
        }
        assertTrue(Vm.calls("updateBytesCRC32") >= 20 && Vm.calls("updateBytesAdler32") >= 20);
    }

    public void arrayLoopsReachTheirKernels() {
        String latin = "a".repeat(40) + (char) (noise[0] & 0x7f | 0xa0);
        String wide = latin + '\u20ac';
        int[] ints = new int[SIZE];
        byte[] other = noise.clone();
        other[50]++;
        check("equals", false, () -> Arrays.equals(noise, other));
        check("mismatch", 50, () -> Arrays.mismatch(noise, other));
        check("mismatch", 50, () -> ByteBuffer.allocateDirect(SIZE).put(0, noise).mismatch(ByteBuffer.wrap(other)));
        check("compare_latin1", -1, () -> latin.compareTo(latin + "b"));
        check("compare_utf16", 1, () -> (wide + "b").compareTo(wide));
        check("compare_latin1_to_utf16", 1, () -> wide.compareTo(latin));
        check("index_of_byte", 40, () -> latin.indexOf(latin.charAt(40)));
        check("index_of_char", 41, () -> wide.indexOf('\u20ac'));
        check("inflate", latin.charAt(40), () -> latin.toCharArray()[40]);
        check("compress_to_latin1", latin, () -> wide.substring(0, 41));
        check("count_positives", 42, () -> latin.getBytes(StandardCharsets.UTF_8).length);
        check("fill_ints", 7, () -> {
            Arrays.fill(ints, 3, SIZE, 7);
            return ints[2] + ints[SIZE - 1];
        });
        check("copy_longs", noise[SIZE - 1], () -> Arrays.copyOf(noise, 2 * SIZE)[SIZE - 1]);
        check("hash_ints", IntStream.of(ints).reduce(1, (hash, value) -> 31 * hash + value), () -> Arrays.hashCode(ints));
        assertThrows(ArrayIndexOutOfBoundsException.class, () -> Arrays.fill(ints, 3, SIZE + 1, 8));
        assertEquals(7, ints[3]);
    }

    private static void check(String routine, Object expected, Supplier<Object> call) {
        LongSupplier calls = Vm.counter("array_" + routine);
        long before = calls.getAsLong();
        Object result = call.get();
        assertTrue(routine + " did not run", calls.getAsLong() > before);
        assertEquals(routine, expected, result);
    }

    private static boolean isSame(byte[] expected, byte[] actual) {
        for (int i = 0; i < expected.length; i++) {
            if (expected[i] != actual[i]) {
                return false;
            }
        }
        return true;
    }
}
