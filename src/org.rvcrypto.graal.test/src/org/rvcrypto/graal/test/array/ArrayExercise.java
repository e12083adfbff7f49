// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.array;

import static java.util.Map.entry;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.rvcrypto.graal.family.array.ArrayRoutines.COMPARE_LATIN1;
import static org.rvcrypto.graal.family.array.ArrayRoutines.COMPARE_LATIN1_TO_UTF16;
import static org.rvcrypto.graal.family.array.ArrayRoutines.COMPARE_UTF16;
import static org.rvcrypto.graal.family.array.ArrayRoutines.COMPRESS_TO_ASCII;
import static org.rvcrypto.graal.family.array.ArrayRoutines.COMPRESS_TO_LATIN1;
import static org.rvcrypto.graal.family.array.ArrayRoutines.COPY_LONGS;
import static org.rvcrypto.graal.family.array.ArrayRoutines.COUNT_POSITIVES;
import static org.rvcrypto.graal.family.array.ArrayRoutines.EQUALS;
import static org.rvcrypto.graal.family.array.ArrayRoutines.FILL_BYTES;
import static org.rvcrypto.graal.family.array.ArrayRoutines.FILL_INTS;
import static org.rvcrypto.graal.family.array.ArrayRoutines.FILL_LONGS;
import static org.rvcrypto.graal.family.array.ArrayRoutines.FILL_SHORTS;
import static org.rvcrypto.graal.family.array.ArrayRoutines.HASH_BYTES;
import static org.rvcrypto.graal.family.array.ArrayRoutines.HASH_CHARS;
import static org.rvcrypto.graal.family.array.ArrayRoutines.HASH_INTS;
import static org.rvcrypto.graal.family.array.ArrayRoutines.HASH_SHORTS;
import static org.rvcrypto.graal.family.array.ArrayRoutines.HASH_UNSIGNED_BYTES;
import static org.rvcrypto.graal.family.array.ArrayRoutines.INDEX_OF_BYTE;
import static org.rvcrypto.graal.family.array.ArrayRoutines.INDEX_OF_CHAR;
import static org.rvcrypto.graal.family.array.ArrayRoutines.INFLATE;
import static org.rvcrypto.graal.family.array.ArrayRoutines.MISMATCH;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;

/**
 * One random call of an array kernel, checked against a plain loop. A source gets a buffer of exactly the words that its range touches,
 * whose other bytes are chosen to mislead; a destination gets exactly its range.
 */
final class ArrayExercise {
    private static final Map<Routine, Consumer<ArrayExercise>> CHECKS = Map.ofEntries(
            entry(EQUALS, it -> it.mismatch(true)), entry(MISMATCH, it -> it.mismatch(false)),
            entry(COMPARE_LATIN1, it -> it.compare(1, 1)), entry(COMPARE_UTF16, it -> it.compare(2, 2)),
            entry(COMPARE_LATIN1_TO_UTF16, it -> it.compare(1, 2)),
            entry(FILL_BYTES, it -> it.fill(1)), entry(FILL_SHORTS, it -> it.fill(2)), entry(FILL_INTS, it -> it.fill(4)),
            entry(FILL_LONGS, it -> it.fill(8)), entry(COPY_LONGS, ArrayExercise::copy),
            entry(INDEX_OF_BYTE, it -> it.indexOf(1)), entry(INDEX_OF_CHAR, it -> it.indexOf(2)),
            entry(COUNT_POSITIVES, ArrayExercise::countPositives), entry(INFLATE, ArrayExercise::inflate),
            entry(COMPRESS_TO_LATIN1, it -> it.compress(0xff)), entry(COMPRESS_TO_ASCII, it -> it.compress(0x7f)),
            entry(HASH_UNSIGNED_BYTES, it -> it.hash(1, value -> (int) value & 0xff)), entry(HASH_BYTES, it -> it.hash(1, value -> (byte) value)),
            entry(HASH_CHARS, it -> it.hash(2, value -> (char) value)), entry(HASH_SHORTS, it -> it.hash(2, value -> (short) value)),
            entry(HASH_INTS, it -> it.hash(4, value -> (int) value)));

    private final KernelCall call;
    private final Random random;
    private final int length;
    private final int offsets;

    /** @param offsets two octal digits: how far each of the two ranges is from alignment, before rounding down to whole elements */
    ArrayExercise(Machine machine, Routine routine, int length, int offsets, long seed) {
        this.random = new Random(seed);
        this.length = length;
        this.offsets = offsets;
        call = new KernelCall(machine, new KernelCall.Placement(random.nextBoolean(), offsets / 8 & -outputBytes(routine), 0));
    }

    KernelCall check(Routine routine) {
        CHECKS.get(routine).accept(this);
        return call;
    }

    private static int outputBytes(Routine routine) {
        return Map.of(FILL_SHORTS, 2, INFLATE, 2, FILL_INTS, 4, FILL_LONGS, 8, COPY_LONGS, 8).getOrDefault(routine, 1);
    }

    private void mismatch(boolean onlyWhether) {
        int scale = onlyWhether ? 0 : random.nextInt(4);
        int elements = length >> scale;
        long[] a = values(elements << scale, 0xff);
        long[] b = a.clone();
        int first = plant(b, value -> value ^ 1 << random.nextInt(8));
        int result = (int) call.run(source(a, 1, offsets, random::nextLong), source(b, 1, offsets / 8, random::nextLong), elements, scale);
        assertEquals(onlyWhether ? first < 0 ? 1 : 0 : first >> scale, result);
    }

    private void compare(int sizeOfA, int sizeOfB) {
        long[] a = values(length, sizeOfA == 1 ? 0xff : 0xffff);
        long[] b = Arrays.copyOf(a, random.nextBoolean() ? length : Math.max(0, length + random.nextInt(-9, 10)));
        plant(b, value -> value ^ 1 << random.nextInt(8 * sizeOfB));
        int result = (int) call.run(source(a, sizeOfA, offsets, random::nextLong), source(b, sizeOfB, offsets / 8, random::nextLong),
                a.length * sizeOfA, b.length * sizeOfB);
        int same = 0;
        while (same < a.length && same < b.length && a[same] == b[same]) {
            same++;
        }
        assertEquals(same < a.length && same < b.length ? a[same] - b[same] : a.length - b.length, result);
    }

    private void fill(int size) {
        long value = size == 8 ? random.nextLong() : random.nextInt();
        KernelCall.Region out = call.data(bytes(values(length, -1), size), true);
        call.run(out.address(), length, value);
        assertArrayEquals(bytes(LongStream.generate(() -> value).limit(length).toArray(), size), out.bytes());
    }

    /** To another buffer, or down within one. */
    private void copy() {
        int gap = random.nextInt(3) * random.nextInt(160);
        long[] data = values(8 * length + (gap + 7 & -8), 0xff);
        long[] expected = gap == 0 ? values(8 * length, 0xff) : data.clone();
        KernelCall.Region out = call.data(bytes(expected, 1), true);
        System.arraycopy(data, gap, expected, 0, 8 * length);
        call.run(gap == 0 ? source(data, 1, offsets, random::nextLong) : out.address() + gap, out.address(), length);
        assertArrayEquals(bytes(expected, 1), out.bytes());
    }

    /** Near misses abound, as do the value's own bytes in the wrong half of a char. */
    private void indexOf(int size) {
        long mask = size == 1 ? 0xff : 0xffff;
        long wanted = values(1, mask)[0];
        long[] data = LongStream.of(values(length, mask)).map(other -> switch (random.nextInt(4)) {
            case 0 -> wanted ^ 1 << random.nextInt(8 * size);
            case 1 -> (wanted << 8 | wanted >> 8) & mask;
            default -> other;
        }).map(value -> value == wanted ? value ^ 1 : value).toArray();
        int first = plant(data, _ -> wanted);
        int from = random.nextInt(20);
        long start = source(data, size, offsets, () -> random.nextBoolean() ? wanted : ~wanted);
        assertEquals(first < 0 ? -1 : from + first, (int) call.run(start - from * size, from, from + length, wanted));
    }

    private void countPositives() {
        long[] data = values(length, 0x7f);
        int first = plant(data, value -> value | 0x80);
        assertEquals(first < 0 ? length : first, (int) call.run(source(data, 1, offsets, random::nextLong), length));
    }

    private void inflate() {
        long[] data = values(length, 0xff);
        KernelCall.Region out = call.data(bytes(values(length, -1), 2), true);
        call.run(source(data, 1, offsets, random::nextLong), out.address(), length);
        assertArrayEquals(bytes(data, 2), out.bytes());
    }

    private void compress(int largest) {
        long[] data = values(length, largest);
        int first = plant(data, value -> value | 1 << random.nextInt(Integer.bitCount(largest), 16));
        int count = first < 0 ? length : first;
        long[] expected = values(length, 0xff);
        KernelCall.Region out = call.data(bytes(expected, 1), true);
        System.arraycopy(data, 0, expected, 0, count);
        assertEquals(count, (int) call.run(source(data, 2, offsets, () -> random.nextInt(2 * largest)), out.address(), length));
        assertArrayEquals(bytes(expected, 1), out.bytes());
    }

    private void hash(int size, LongToIntFunction element) {
        long[] data = values(length, -1);
        int initial = random.nextInt();
        int expected = initial;
        for (long value : data) {
            expected = 31 * expected + element.applyAsInt(value);
        }
        assertEquals(expected, (int) call.run(source(data, size, offsets, random::nextLong), length, initial));
    }

    private long[] values(int count, long mask) {
        return LongStream.generate(() -> mask & (random.nextInt(4) == 0 ? random.nextInt(-1, 2) : random.nextLong())).limit(count).toArray();
    }

    /** Changes no element, or one and perhaps some behind it, often near an end. Returns the first, or -1. */
    private int plant(long[] values, LongUnaryOperator change) {
        if (values.length == 0 || random.nextInt(3) == 0) {
            return -1;
        }
        int near = random.nextInt(Math.min(values.length, 9));
        int first = new int[] {near, values.length - 1 - near, random.nextInt(values.length)}[random.nextInt(3)];
        for (int i = first; i < values.length; i += 1 + random.nextInt(random.nextBoolean() ? 4 : values.length)) {
            values[i] = change.applyAsLong(values[i]);
        }
        return first;
    }

    /** Returns the address of the first element. An empty range gets no memory at all. */
    private long source(long[] values, int size, int offset, LongSupplier neighbours) {
        int before = offset % 8 / size;
        long[] words = LongStream.generate(neighbours).limit(values.length == 0 ? 0 : (before + values.length) * size + 7 & -8).toArray();
        long[] padded = Arrays.copyOf(words, words.length / size);
        if (values.length > 0) {
            System.arraycopy(values, 0, padded, before, values.length);
        }
        return call.array(bytes(padded, size), 8, false).address() + before * size;
    }

    private static byte[] bytes(long[] values, int size) {
        byte[] bytes = new byte[values.length * size];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (values[i / size] >> 8 * (i % size));
        }
        return bytes;
    }
}
