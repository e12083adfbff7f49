// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.array;

import static org.rvcrypto.graal.family.array.ArrayRoutines.*;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.rvcrypto.graal.descriptor.Routine;

/**
 * A JDK method that an array routine serves.
 *
 * @param arguments makes valid ones at random
 */
record JdkLoop(Method method, Routine routine, Function<Random, Object[]> arguments) {
    private static final String LATIN1 = "java.lang.StringLatin1";
    private static final String UTF16 = "java.lang.StringUTF16";
    private static final String CODING = "java.lang.StringCoding";
    private static final String SUPPORT = "jdk.internal.util.ArraysSupport";
    /** The type codes that vectorizedHashCode takes. */
    private static final Map<Routine, Integer> TYPE_CODES = Map.of(HASH_UNSIGNED_BYTES, 4, HASH_CHARS, 5, HASH_BYTES, 8, HASH_SHORTS, 9,
            HASH_INTS, 10);

    /** That of a hash goes straight to vectorizedHashCode: Graal inlines no method that it was told not to compile. */
    Caller caller() throws ReflectiveOperationException {
        if (!TYPE_CODES.containsKey(routine)) {
            return Caller.of(method);
        }
        return Caller.of(find(SUPPORT, "vectorizedHashCode", Object.class, int.class, int.class, int.class, int.class),
                MethodType.methodType(int.class, method.getParameterTypes()), TYPE_CODES.get(routine));
    }

    static List<JdkLoop> all() {
        return Stream.of(fills(), comparisons(), searches(), conversions(), hashes()).flatMap(List::stream).toList();
    }

    static List<JdkLoop> fills() {
        List<JdkLoop> loops = new ArrayList<>();
        List<Class<?>> types = List.of(boolean.class, byte.class, char.class, short.class, int.class, float.class, long.class, double.class);
        for (Class<?> type : types) {
            Routine routine = List.of(FILL_BYTES, FILL_SHORTS, FILL_INTS, FILL_LONGS).get(types.indexOf(type) / 2);
            loops.add(of("java.util.Arrays", "fill", routine, random -> new Object[] {array(random, type, length(random), -1),
                Array.get(array(random, type, 1, -1), 0)}, type.arrayType(), type));
            loops.add(of("java.util.Arrays", "fill", routine, random -> {
                int from = random.nextInt(9);
                int to = from + length(random);
                return new Object[] {array(random, type, to + random.nextInt(3), -1), from, to, Array.get(array(random, type, 1, -1), 0)};
            }, type.arrayType(), int.class, int.class, type));
        }
        return loops;
    }

    static List<JdkLoop> comparisons() {
        List<JdkLoop> loops = new ArrayList<>();
        for (Class<?> type : List.of(boolean.class, byte.class, char.class, short.class, int.class, long.class)) {
            loops.add(of("java.util.Arrays", "equals", EQUALS, random -> {
                Object array = array(random, type, length(random), -1);
                return new Object[] {array, nearCopy(random, array)};
            }, type.arrayType(), type.arrayType()));
        }
        loops.add(of("java.lang.String", "equals", EQUALS, random -> {
            char[] chars = (char[]) array(random, char.class, length(random), random.nextBoolean() ? 0xff : 0xffff);
            return new Object[] {new String(chars), new String((char[]) nearCopy(random, chars))};
        }, Object.class));
        loops.add(order(LATIN1, "compareTo", COMPARE_LATIN1, 1, 1));
        loops.add(order(LATIN1, "compareToUTF16", COMPARE_LATIN1_TO_UTF16, 1, 2));
        loops.add(order(UTF16, "compareToLatin1", COMPARE_LATIN1_TO_UTF16, 2, 1));
        loops.add(order(UTF16, "compareTo", COMPARE_UTF16, 2, 2));
        return loops;
    }

    static List<JdkLoop> searches() {
        return List.of(indexOf(LATIN1, INDEX_OF_BYTE, 1), indexOf(UTF16, INDEX_OF_CHAR, 2), of(CODING, "countPositives", COUNT_POSITIVES, random -> {
            int offset = random.nextInt(9);
            int length = length(random);
            return new Object[] {nearCopy(random, array(random, byte.class, offset + length + random.nextInt(3), 0x7f)), offset, length};
        }, byte[].class, int.class, int.class));
    }

    static List<JdkLoop> conversions() {
        return List.of(inflate(char.class), inflate(byte.class), compress(UTF16, "compress", char.class, 0xff),
                compress(UTF16, "compress", byte.class, 0xff), compress(CODING, "implEncodeISOArray", byte.class, 0xff),
                compress(CODING, "implEncodeAsciiArray", char.class, 0x7f),
                compress("sun.nio.cs.ISO_8859_1$Encoder", "implEncodeISOArray", char.class, 0xff));
    }

    /** The methods that give vectorizedHashCode its type code. */
    static List<JdkLoop> hashes() {
        return List.of(hash("hashCodeOfUnsigned", HASH_UNSIGNED_BYTES, byte.class, 1), hash("hashCodeOfUTF16", HASH_CHARS, byte.class, 2),
                hash("hashCode", HASH_BYTES, byte.class, 1), hash("hashCode", HASH_CHARS, char.class, 1),
                hash("hashCode", HASH_SHORTS, short.class, 1), hash("hashCode", HASH_INTS, int.class, 1));
    }

    /** It stands apart since it checks no range, and may leave any tail to its caller. */
    static Method vectorizedMismatch() {
        return find(SUPPORT, "vectorizedMismatch", Object.class, long.class, Object.class, long.class, int.class, int.class);
    }

    private static JdkLoop order(String holder, String name, Routine routine, int sizeOfA, int sizeOfB) {
        return of(holder, name, routine, random -> {
            char[] a = (char[]) array(random, char.class, length(random), sizeOfA + sizeOfB == 4 ? 0xffff : 0xff);
            char[] b = (char[]) nearCopy(random, Arrays.copyOf(a, Math.max(0, a.length + random.nextInt(-1, 2))));
            return new Object[] {stringBytes(a, sizeOfA), stringBytes(b, sizeOfB)};
        }, byte[].class, byte[].class);
    }

    private static JdkLoop indexOf(String holder, Routine routine, int size) {
        return of(holder, "indexOfChar", routine, random -> {
            int from = random.nextInt(9);
            int to = from + length(random);
            char[] chars = (char[]) array(random, char.class, to + 1, 0xffff);
            int wanted = chars[random.nextInt(chars.length)] | (random.nextInt(5) == 0 ? -1 << Character.SIZE : 0);
            return new Object[] {stringBytes(chars, size), wanted, from, to};
        }, byte[].class, int.class, int.class, int.class);
    }

    private static JdkLoop inflate(Class<?> out) {
        return of(LATIN1, "inflate", INFLATE, random -> {
            int length = length(random);
            int inOffset = random.nextInt(9);
            int outOffset = random.nextInt(9);
            char[] chars = (char[]) array(random, char.class, outOffset + length + random.nextInt(3), -1);
            return new Object[] {array(random, byte.class, inOffset + length, -1), inOffset, out == char.class ? chars : stringBytes(chars, 2),
                outOffset, length};
        }, byte[].class, int.class, out.arrayType(), int.class, int.class);
    }

    private static JdkLoop compress(String holder, String name, Class<?> in, int largest) {
        return of(holder, name, largest == 0xff ? COMPRESS_TO_LATIN1 : COMPRESS_TO_ASCII, random -> {
            int length = length(random);
            int inOffset = random.nextInt(9);
            int outOffset = random.nextInt(9);
            char[] chars = (char[]) array(random, char.class, inOffset + length + 1, largest);
            chars[random.nextBoolean() ? chars.length - 1 : random.nextInt(chars.length)] += (char) (largest + 1);
            return new Object[] {in == char.class ? chars : stringBytes(chars, 2), inOffset,
                array(random, byte.class, outOffset + length + random.nextInt(3), -1), outOffset, length};
        }, in.arrayType(), int.class, byte[].class, int.class, int.class);
    }

    private static JdkLoop hash(String name, Routine routine, Class<?> type, int perElement) {
        return of(SUPPORT, name, routine, random -> {
            int from = random.nextInt(9);
            int length = length(random);
            return new Object[] {array(random, type, perElement * (from + length + random.nextInt(3)), -1), from, length, random.nextInt()};
        }, type.arrayType(), int.class, int.class, int.class);
    }

    private static JdkLoop of(String holder, String name, Routine routine, Function<Random, Object[]> arguments, Class<?>... parameters) {
        return new JdkLoop(find(holder, name, parameters), routine, arguments);
    }

    private static Method find(String holder, String name, Class<?>... parameters) {
        try {
            return Class.forName(holder).getDeclaredMethod(name, parameters);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    private static int length(Random random) {
        return random.nextInt(random.nextInt(4) == 0 ? 300 : 41);
    }

    private static Object array(Random random, Class<?> type, int length, long mask) {
        Object array = Array.newInstance(type, length);
        for (int i = 0; i < length; i++) {
            long bits = random.nextLong() & mask;
            switch (array) {
                case boolean[] booleans -> booleans[i] = bits < 0;
                case byte[] bytes -> bytes[i] = (byte) bits;
                case char[] chars -> chars[i] = (char) bits;
                case short[] shorts -> shorts[i] = (short) bits;
                case int[] ints -> ints[i] = (int) bits;
                default -> Array.set(array, i, type == float.class ? (Object) (float) bits : (Object) bits);
            }
        }
        return array;
    }

    /** Half the time with one element changed. */
    private static Object nearCopy(Random random, Object array) {
        int length = Array.getLength(array);
        Object copy = Array.newInstance(array.getClass().componentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        if (length > 0 && random.nextBoolean()) {
            int index = random.nextInt(3) == 0 ? length - 1 : random.nextInt(length);
            System.arraycopy(array(random, array.getClass().componentType(), 1, -1), 0, copy, index, 1);
        }
        return copy;
    }

    private static byte[] stringBytes(char[] chars, int size) {
        byte[] bytes = new byte[size * chars.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (chars[i / size] >> Byte.SIZE * (i % size));
        }
        return bytes;
    }

    @Override
    public String toString() {
        return method.toString();
    }
}
