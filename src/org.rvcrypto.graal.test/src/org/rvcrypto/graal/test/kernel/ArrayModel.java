// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongToIntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.array.ArrayRoutines;

/** The contracts of the array routines, on the memory of a self-test. */
final class ArrayModel {
    static final Map<Routine, ToIntFunction<ModelCall>> ALL = new HashMap<>();

    static {
        ALL.put(ArrayRoutines.EQUALS, call -> Arrays.equals(call.read("a", call.get("bytes")), call.read("b", call.get("bytes"))) ? 1 : 0);
        ALL.put(ArrayRoutines.MISMATCH, call -> Arrays.mismatch(read(call, "a", 1 << call.get("scale")), read(call, "b", 1 << call.get("scale"))));
        ALL.put(ArrayRoutines.COMPARE_LATIN1, order(1, 1));
        ALL.put(ArrayRoutines.COMPARE_UTF16, order(2, 2));
        ALL.put(ArrayRoutines.COMPARE_LATIN1_TO_UTF16, order(1, 2));
        Map.of(ArrayRoutines.FILL_BYTES, 1, ArrayRoutines.FILL_SHORTS, 2, ArrayRoutines.FILL_INTS, 4, ArrayRoutines.FILL_LONGS, 8).forEach(
                (routine, size) -> ALL.put(routine, call -> write(call, size, LongStream.generate(() -> call.wide("value"))
                        .limit(call.get("length")))));
        ALL.put(ArrayRoutines.COPY_LONGS, call -> write(call, 8, LongStream.of(read(call, "in", 8))));
        Map.of(ArrayRoutines.INDEX_OF_BYTE, 1, ArrayRoutines.INDEX_OF_CHAR, 2).forEach(
                (routine, size) -> ALL.put(routine, call -> text(call, "data", call.get("to"), size).indexOf(call.get("value"), call.get("from"))));
        ALL.put(ArrayRoutines.COUNT_POSITIVES, call -> (int) LongStream.of(read(call, "data", 1)).takeWhile(each -> each <= 0x7f).count());
        ALL.put(ArrayRoutines.INFLATE, call -> write(call, 2, LongStream.of(read(call, "in", 1))));
        Map.of(ArrayRoutines.COMPRESS_TO_LATIN1, 0xff, ArrayRoutines.COMPRESS_TO_ASCII, 0x7f).forEach(
                (routine, largest) -> ALL.put(routine, call -> write(call, 1, LongStream.of(read(call, "in", 2))
                        .takeWhile(each -> each <= largest))));
        ALL.put(ArrayRoutines.HASH_UNSIGNED_BYTES, hash(1, each -> (int) each));
        ALL.put(ArrayRoutines.HASH_BYTES, hash(1, each -> (byte) each));
        ALL.put(ArrayRoutines.HASH_CHARS, hash(2, each -> (char) each));
        ALL.put(ArrayRoutines.HASH_SHORTS, hash(2, each -> (short) each));
        ALL.put(ArrayRoutines.HASH_INTS, hash(4, each -> (int) each));
    }

    private ArrayModel() {
    }

    private static ToIntFunction<ModelCall> order(int sizeOfA, int sizeOfB) {
        return call -> text(call, "a", call.get("bytesOfA") / sizeOfA, sizeOfA).compareTo(text(call, "b", call.get("bytesOfB") / sizeOfB, sizeOfB));
    }

    private static ToIntFunction<ModelCall> hash(int size, LongToIntFunction element) {
        return call -> LongStream.of(read(call, "data", size)).mapToInt(element).reduce(call.get("hash"), (hash, each) -> 31 * hash + each);
    }

    private static String text(ModelCall call, String name, int length, int size) {
        return LongStream.of(read(call, name, length, size)).mapToObj(each -> String.valueOf((char) each)).collect(Collectors.joining());
    }

    private static long[] read(ModelCall call, String name, int size) {
        return read(call, name, call.get("length"), size);
    }

    /** Unsigned. The gap behind each buffer allows for the wide load. */
    private static long[] read(ModelCall call, String name, int length, int size) {
        return IntStream.range(0, length).mapToLong(i -> call.memory().getLong(call.get(name) + i * size) & -1L >>> Long.SIZE - Byte.SIZE * size)
                .toArray();
    }

    /** Returns how many elements it wrote. */
    private static int write(ModelCall call, int size, LongStream output) {
        long[] elements = output.toArray();
        for (int at = 0; at < elements.length * size; at++) {
            call.memory().put(call.get("out") + at, (byte) (elements[at / size] >>> Byte.SIZE * (at % size)));
        }
        return elements.length;
    }
}
