// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.rvcrypto.graal.runtime.ArrayRoutine;

/** As {@link Model}, for an array routine. */
final class ArrayModel implements OnBytes {
    private final ArrayRoutine routine;
    private ByteBuffer memory;

    ArrayModel(ArrayRoutine routine) {
        this.routine = routine;
    }

    @Override
    public long address() {
        return 0;
    }

    @Override
    public int call(long[] registers, byte[] bytes, int length) {
        memory = ByteBuffer.wrap(bytes, 0, length).order(ByteOrder.LITTLE_ENDIAN);
        int[] a = Arrays.stream(registers).mapToInt(value -> (int) value).toArray();
        return switch (routine) {
            case EQUALS -> Arrays.equals(read(a[0], a[2], 1), read(a[1], a[2], 1)) ? 1 : 0;
            case MISMATCH -> Arrays.mismatch(read(a[0], a[2], 1 << a[3]), read(a[1], a[2], 1 << a[3]));
            case COMPARE_LATIN1 -> text(a[0], a[2], 1).compareTo(text(a[1], a[3], 1));
            case COMPARE_UTF16 -> text(a[0], a[2] / 2, 2).compareTo(text(a[1], a[3] / 2, 2));
            case COMPARE_LATIN1_TO_UTF16 -> text(a[0], a[2], 1).compareTo(text(a[1], a[3] / 2, 2));
            case FILL_BYTES -> fill(registers, 1);
            case FILL_SHORTS -> fill(registers, 2);
            case FILL_INTS -> fill(registers, 4);
            case FILL_LONGS -> fill(registers, 8);
            case COPY_LONGS -> write(a[1], 8, read(a[0], a[2], 8));
            case INDEX_OF_BYTE -> text(a[0], a[2], 1).indexOf(a[3], a[1]);
            case INDEX_OF_CHAR -> text(a[0], a[2], 2).indexOf(a[3], a[1]);
            case COUNT_POSITIVES -> prefix(a[0], a[1], 1, each -> each <= 0x7f).length;
            case INFLATE -> write(a[1], 2, read(a[0], a[2], 1));
            case COMPRESS_TO_LATIN1 -> write(a[1], 1, prefix(a[0], a[2], 2, each -> each <= 0xff));
            case COMPRESS_TO_ASCII -> write(a[1], 1, prefix(a[0], a[2], 2, each -> each <= 0x7f));
            case HASH_UNSIGNED_BYTES -> hash(a[2], text(a[0], a[1], 1).chars());
            case HASH_BYTES -> hash(a[2], text(a[0], a[1], 1).chars().map(each -> (byte) each));
            case HASH_CHARS -> hash(a[2], text(a[0], a[1], 2).chars());
            case HASH_SHORTS -> hash(a[2], text(a[0], a[1], 2).chars().map(each -> (short) each));
            case HASH_INTS -> hash(a[2], LongStream.of(read(a[0], a[1], 4)).mapToInt(each -> (int) each));
        };
    }

    private static int hash(int start, IntStream elements) {
        return elements.reduce(start, (hash, element) -> 31 * hash + element);
    }

    private int fill(long[] registers, int size) {
        return write((int) registers[0], size, LongStream.generate(() -> registers[2]).limit(registers[1]).toArray());
    }

    private long[] prefix(int address, int length, int size, IntPredicate fits) {
        return text(address, length, size).chars().takeWhile(fits).asLongStream().toArray();
    }

    private String text(int address, int length, int size) {
        StringBuilder text = new StringBuilder();
        LongStream.of(read(address, length, size)).forEach(each -> text.append((char) each));
        return text.toString();
    }

    /** Unsigned. The gap behind each buffer allows for the wide load. */
    private long[] read(int address, int length, int size) {
        return IntStream.range(0, length).mapToLong(i -> memory.getLong(address + i * size) & -1L >>> Long.SIZE - Byte.SIZE * size).toArray();
    }

    /** Returns how many elements it wrote. */
    private int write(int address, int size, long[] elements) {
        for (int at = 0; at < elements.length * size; at++) {
            memory.put(address + at, (byte) (elements[at / size] >>> Byte.SIZE * (at % size)));
        }
        return elements.length;
    }
}
