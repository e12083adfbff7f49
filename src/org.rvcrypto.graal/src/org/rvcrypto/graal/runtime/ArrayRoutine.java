// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

import java.util.List;
import java.util.Locale;

/**
 * What an array kernel computes, and its contract.
 *
 * <p>Arguments arrive in a0 and up, an int sign-extended; a result is the low 32 bits of a0. Lengths count elements and may be zero, unless
 * said otherwise. Elements are aligned to their size, and a source never overlaps its destination. A kernel writes only its range, and
 * never part of an element. It may read all of each aligned 8-byte word that its range touches: such a word lies on the same page.
 */
public enum ArrayRoutine implements Contract {
    /** 1 if the bytes are the same, else 0. */
    EQUALS(int.class, "a", "b", "bytes"),
    /** The index of the first element that differs, or -1. Elements have 2^scale bytes, and may start at any address. */
    MISMATCH(int.class, "a", "b", "int length", "int scale"),
    /** As {@link String#compareTo}. Both lengths count bytes. */
    COMPARE_LATIN1(int.class, "a", "b", "int bytesOfA", "int bytesOfB"),
    COMPARE_UTF16(int.class, "a", "b", "int bytesOfA", "int bytesOfB"),
    COMPARE_LATIN1_TO_UTF16(int.class, "a", "b", "int bytesOfA", "int bytesOfB"),
    /** Stores the low bits of the value in each element. */
    FILL_BYTES(void.class, "out", "int length", "int value"),
    FILL_SHORTS(void.class, "out", "int length", "int value"),
    FILL_INTS(void.class, "out", "int length", "int value"),
    FILL_LONGS(void.class, "out", "int length", "value"),
    /** For native images, as HotSpot has copies of its own. The ranges may overlap if {@code out <= in}. */
    COPY_LONGS(void.class, "in", "out", "length"),
    /** The first index from {@code from} up to {@code to} that holds the value, or -1. The value is zero-extended, and {@code from <= to}. */
    INDEX_OF_BYTE(int.class, "data", "int from", "int to", "int value"),
    INDEX_OF_CHAR(int.class, "data", "int from", "int to", "int value"),
    /** The number of bytes before the first negative one. */
    COUNT_POSITIVES(int.class, "data", "int length"),
    /** Zero-extends bytes to chars. */
    INFLATE(void.class, "in", "out", "int length"),
    /** Copies chars to bytes up to the first that is above 0xff, and returns their number. It writes no further byte. */
    COMPRESS_TO_LATIN1(int.class, "in", "out", "int length"),
    /** As {@link #COMPRESS_TO_LATIN1}, up to the first above 0x7f. */
    COMPRESS_TO_ASCII(int.class, "in", "out", "int length"),
    /** For each element in turn, {@code hash = 31 * hash + element}. */
    HASH_UNSIGNED_BYTES(int.class, "data", "int length", "int hash"),
    HASH_BYTES(int.class, "data", "int length", "int hash"),
    HASH_CHARS(int.class, "data", "int length", "int hash"),
    HASH_SHORTS(int.class, "data", "int length", "int hash"),
    HASH_INTS(int.class, "data", "int length", "int hash");

    private static final int FIRST_INDEX = Routine.values().length;

    private final Class<?> result;
    private final List<String> parameters;

    ArrayRoutine(Class<?> result, String... parameters) {
        this.result = result;
        this.parameters = List.of(parameters);
    }

    @Override
    public String publicName() {
        return "array_" + name().toLowerCase(Locale.ROOT);
    }

    @Override
    public Class<?> resultType() {
        return result;
    }

    @Override
    public int index() {
        return FIRST_INDEX + ordinal();
    }

    @Override
    public Class<?>[] parameterTypes() {
        return parameters.stream().map(parameter -> parameter.startsWith("int ") ? int.class : long.class).toArray(Class<?>[]::new);
    }
}
