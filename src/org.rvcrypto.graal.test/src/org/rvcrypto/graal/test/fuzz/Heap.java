// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.fuzz;

import java.lang.reflect.Array;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;

/** The memory that a random method reads and writes. Each new one starts the same, and resets the static fields. */
public final class Heap {
    public record Pair(long first, double second) {
    }

    /** How far each array reaches beyond the largest offset of a load. */
    static final int MARGIN_BYTES = 32;

    private static final Object[] CONTENTS = Type.ALL.stream().map(Heap::randomArray).toArray();

    public static boolean booleanStatic;
    public static byte byteStatic;
    public static short shortStatic;
    public static char charStatic;
    public static int intStatic;
    public static long longStatic;
    public static float floatStatic;
    public static double doubleStatic;

    public boolean booleanField = true;
    public byte byteField = -2;
    public short shortField = -300;
    public char charField = 0xfedc;
    public int intField = Integer.MIN_VALUE;
    public long longField = 0x8000_0000L;
    public float floatField = -0f;
    public double doubleField = 2.5;

    public volatile boolean booleanVolatile;
    public volatile byte byteVolatile = Byte.MIN_VALUE;
    public volatile short shortVolatile = Short.MIN_VALUE;
    public volatile char charVolatile = 0x8000;
    public volatile int intVolatile = -2049;
    public volatile long longVolatile = Long.MIN_VALUE;
    public volatile float floatVolatile = 1.5f;
    public volatile double doubleVolatile = -1e300;

    public final boolean[] booleans = ((boolean[]) CONTENTS[0]).clone();
    public final byte[] bytes = ((byte[]) CONTENTS[1]).clone();
    public final short[] shorts = ((short[]) CONTENTS[2]).clone();
    public final char[] chars = ((char[]) CONTENTS[3]).clone();
    public final int[] ints = ((int[]) CONTENTS[4]).clone();
    public final long[] longs = ((long[]) CONTENTS[5]).clone();
    public final float[] floats = ((float[]) CONTENTS[6]).clone();
    public final double[] doubles = ((double[]) CONTENTS[7]).clone();
    public final Object[] objects = {1, "one", null, -2L, 2.5, new int[1], "one", 'c'};

    /** The hash of the arguments that callees got. */
    public long received;
    public boolean endedInCompiledCode;

    Heap() {
        booleanStatic = true;
        byteStatic = -1;
        shortStatic = -1;
        charStatic = 0xffff;
        intStatic = -1;
        longStatic = -1;
        floatStatic = -1;
        doubleStatic = -1;
    }

    static int length(Type type) {
        return (2048 + MARGIN_BYTES) / type.bytes;
    }

    /** All that a method may have changed, to be compared with deepEquals. */
    Map<String, Object> contents() {
        Map<String, Object> contents = new LinkedHashMap<>();
        contents.put("static fields",
                new Object[]{booleanStatic, byteStatic, shortStatic, (int) charStatic, intStatic, longStatic, floatStatic, doubleStatic});
        contents.put("fields", new Object[]{booleanField, byteField, shortField, (int) charField, intField, longField, floatField, doubleField});
        contents.put("volatile fields", new Object[]{booleanVolatile, byteVolatile, shortVolatile, (int) charVolatile, intVolatile, longVolatile,
            floatVolatile, doubleVolatile});
        contents.put("arrays", new Object[]{booleans, bytes, shorts, chars, ints, longs, floats, doubles});
        contents.put("objects", objects);
        contents.put("the callees' arguments", received);
        return contents;
    }

    private static Object randomArray(Type type) {
        Random random = new Random(type.ordinal());
        Object array = Array.newInstance(Class.forPrimitiveName(type.keyword), length(type));
        for (int i = 0; i < length(type); i++) {
            Array.set(array, i, EdgeValues.of(type, random));
        }
        return array;
    }
}
