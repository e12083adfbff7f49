// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.checksum.runtime;

import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.rvcrypto.graal.runtime.pieces.JdkReflection;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/** The {@link Pieces} of the checksums. */
public final class ChecksumPieces {
    /** Each with the JDK's class, and its methods for arrays and for memory outside the heap. */
    public enum Sum {
        CRC32("java.util.zip.CRC32", "updateBytes0", "updateByteBuffer0"),
        CRC32C("java.util.zip.CRC32C", "updateBytes", "updateDirectByteBuffer"),
        ADLER32("java.util.zip.Adler32", "updateBytes", "updateByteBuffer");

        public final String holder;
        public final String onArrays;
        public final String onMemory;

        Sum(String holder, String onArrays, String onMemory) {
            this.holder = holder;
            this.onArrays = onArrays;
            this.onMemory = onMemory;
        }
    }

    private ChecksumPieces() {
    }

    /** CRC32 keeps its value inverted between calls; CRC32C's own code undoes that. */
    static int crc32(int crc, byte[] data, int offset, int length) {
        return ~sum(Sum.CRC32, ~crc, data, 0, offset, length);
    }

    static int crc32Direct(int crc, long address, int offset, int length) {
        return ~direct(Sum.CRC32, ~crc, address, offset, length);
    }

    static int crc32c(int crc, byte[] data, int offset, int end) {
        return sum(Sum.CRC32C, crc, data, 0, offset, end - offset);
    }

    static int crc32cDirect(int crc, long address, int offset, int end) {
        return direct(Sum.CRC32C, crc, address, offset, end - offset);
    }

    static int adler32(int adler, byte[] data, int offset, int length) {
        return sum(Sum.ADLER32, adler, data, 0, offset, length);
    }

    static int adler32Direct(int adler, long address, int offset, int length) {
        return direct(Sum.ADLER32, adler, address, offset, length);
    }

    /** If a mapped file has shrunk, the poll throws before anybody sees the sum. */
    private static int direct(Sum kind, int start, long address, int offset, int length) {
        int value = sum(kind, start, null, address, offset, length);
        Pieces.poll();
        return value;
    }

    /** The array is null for memory outside the heap. */
    private static int sum(Sum kind, int start, byte[] array, long address, int offset, int length) {
        int value = start;
        int done = 0;
        for (; Pieces.isRare(length - done > Pieces.BYTES); done += Pieces.BYTES) {
            value = piece(kind, value, array, address, offset + done, Pieces.BYTES);
            Pieces.poll();
        }
        return piece(kind, value, array, address, offset + done, length - done);
    }

    private static int piece(Sum kind, int value, byte[] array, long address, int offset, int length) {
        int inversion = kind == Sum.CRC32 ? -1 : 0;
        return inversion ^ (int) JdkReflection.callStatic(kind.holder, array == null ? kind.onMemory : kind.onArrays, inversion ^ value,
                array == null ? address : array, offset, kind == Sum.CRC32C ? offset + length : length);
    }
}
