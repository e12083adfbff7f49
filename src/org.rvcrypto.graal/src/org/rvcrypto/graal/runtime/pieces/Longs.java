// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.pieces;

import java.util.Arrays;
import java.util.Objects;
import jdk.internal.misc.Unsafe;

/** Copies between other arrays and the longs that a kernel works on, which are little-endian. Offsets count bytes. */
public final class Longs {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private Longs() {
    }

    public static void put(long[] work, int offset, byte[] bytes) {
        UNSAFE.copyMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, work, checked(work, offset, bytes.length), bytes.length);
    }

    public static void put(long[] work, int offset, int[] ints) {
        long length = (long) ints.length * Integer.BYTES;
        UNSAFE.copyMemory(ints, Unsafe.ARRAY_INT_BASE_OFFSET, work, checked(work, offset, length), length);
    }

    public static byte[] bytes(long[] work, int offset, int length) {
        byte[] bytes = new byte[length];
        UNSAFE.copyMemory(work, checked(work, offset, length), bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, length);
        return bytes;
    }

    public static int[] ints(long[] work, int offset, int count) {
        int[] ints = new int[count];
        long length = (long) count * Integer.BYTES;
        UNSAFE.copyMemory(work, checked(work, offset, length), ints, Unsafe.ARRAY_INT_BASE_OFFSET, length);
        return ints;
    }

    public static void wipe(byte[]... secrets) {
        for (byte[] secret : secrets) {
            Arrays.fill(secret, (byte) 0);
        }
    }

    private static long checked(long[] work, int offset, long length) {
        return Unsafe.ARRAY_LONG_BASE_OFFSET + Objects.checkFromIndexSize(offset, length, (long) work.length * Long.BYTES);
    }
}
