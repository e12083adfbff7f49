// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.pieces;

import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.ReplacedMethods;
import org.rvcrypto.graal.runtime.Routine;

/**
 * Cuts the calls that the JDK does not bound into pieces, so that a safepoint never waits long. A plugin puts the method that has its JDK
 * method's parameters in that one's place, and Graal inlines it.
 *
 * <p>The loops are bytecode so that they have frame states of their own: after a deoptimization the interpreter goes on at the next piece,
 * where a loop inside a plugin would start over. That is also the only time that the bodies of the ...Piece methods run.
 */
public final class Pieces {
    public static final String DIGEST = "sun.security.provider.DigestBase";

    static final int BYTES = 1 << 20;

    private static final int BLOCKS = BYTES / 16;
    /** No digest has blocks of over 256 bytes. */
    private static final int DIGEST_BLOCKS = BYTES / 256;

    private Pieces() {
    }

    /** CRC32 keeps its value inverted between calls; CRC32C's own code undoes that. */
    static int crc32(int crc, byte[] data, int offset, int length) {
        return ~checksum(Routine.CRC32, ~crc, data, 0, offset, length);
    }

    static int crc32Direct(int crc, long address, int offset, int length) {
        return ~direct(Routine.CRC32, ~crc, address, offset, length);
    }

    static int crc32c(int crc, byte[] data, int offset, int end) {
        return checksum(Routine.CRC32C, crc, data, 0, offset, end - offset);
    }

    static int crc32cDirect(int crc, long address, int offset, int end) {
        return direct(Routine.CRC32C, crc, address, offset, end - offset);
    }

    static int adler32(int adler, byte[] data, int offset, int length) {
        return checksum(Routine.ADLER32, adler, data, 0, offset, length);
    }

    static int adler32Direct(int adler, long address, int offset, int length) {
        return direct(Routine.ADLER32, adler, address, offset, length);
    }

    static int ecbEncrypt(Object mode, byte[] in, int inOffset, int length, byte[] out, int outOffset) {
        return ecb(Routine.ECB_ENCRYPT, mode, in, inOffset, length, out, outOffset);
    }

    static int ecbDecrypt(Object mode, byte[] in, int inOffset, int length, byte[] out, int outOffset) {
        return ecb(Routine.ECB_DECRYPT, mode, in, inOffset, length, out, outOffset);
    }

    static void ghash(byte[] data, int offset, int blocks, long[] state, long[] subkeys) {
        int done = 0;
        for (; isLong(blocks - done > BLOCKS); done += BLOCKS) {
            ghashPiece(data, offset + 16 * done, BLOCKS, state, subkeys);
            poll();
        }
        ghashPiece(data, offset + 16 * done, blocks - done, state, subkeys);
    }

    static void poly1305(Object mac, byte[] data, int offset, int length, long[] accumulator, long[] r) {
        int done = 0;
        for (; isLong(length - done > BYTES); done += BYTES) {
            poly1305Piece(mac, data, offset + done, BYTES, accumulator, r);
            poll();
        }
        poly1305Piece(mac, data, offset + done, length - done, accumulator, r);
    }

    /** The last block starts at the limit or before it. Returns where it ends. */
    static int digest(Object digest, byte[] data, int offset, int limit) {
        int blockSize = blockSize(digest);
        int at = offset;
        int left = (limit + blockSize - offset) / blockSize;
        while (true) {
            int blocks = left < DIGEST_BLOCKS ? left : DIGEST_BLOCKS;
            if (isDigest(Routine.SHA256, digest)) {
                digestPiece(Routine.SHA256, digest, blockSize, data, at, blocks);
            } else if (isDigest(Routine.SHA512, digest)) {
                digestPiece(Routine.SHA512, digest, blockSize, data, at, blocks);
            } else if (isDigest(Routine.SHA1, digest)) {
                digestPiece(Routine.SHA1, digest, blockSize, data, at, blocks);
            } else if (isDigest(Routine.MD5, digest)) {
                digestPiece(Routine.MD5, digest, blockSize, data, at, blocks);
            } else if (isDigest(Routine.KECCAK, digest)) {
                digestPiece(Routine.KECCAK, digest, blockSize, data, at, blocks);
            }
            at += blocks * blockSize;
            left -= blocks;
            if (!isLong(left > 0)) {
                return at;
            }
            poll();
        }
    }

    /** If a mapped file has shrunk, the poll throws before anybody sees the sum. */
    private static int direct(Routine routine, int start, long address, int offset, int length) {
        int value = checksum(routine, start, null, address, offset, length);
        poll();
        return value;
    }

    /** The array is null for memory outside the heap. */
    private static int checksum(Routine routine, int start, byte[] array, long address, int offset, int length) {
        int value = start;
        int done = 0;
        for (; isLong(length - done > BYTES); done += BYTES) {
            value = checksumPiece(routine, value, array, address, offset + done, BYTES);
            poll();
        }
        return checksumPiece(routine, value, array, address, offset + done, length - done);
    }

    private static int ecb(Routine routine, Object mode, byte[] in, int inOffset, int length, byte[] out, int outOffset) {
        int done = 0;
        for (; isLong(length - done > BYTES); done += BYTES) {
            ecbPiece(routine, mode, in, inOffset + done, BYTES, out, outOffset + done);
            poll();
        }
        ecbPiece(routine, mode, in, inOffset + done, length - done, out, outOffset + done);
        return length;
    }

    /** Becomes a hint that the loop is cold. */
    static boolean isLong(boolean condition) {
        return condition;
    }

    /** Becomes a safepoint, which Graal would otherwise drop from a counted loop. */
    static void poll() {
    }

    private static int checksumPiece(Routine routine, int value, byte[] array, long address, int offset, int length) {
        int inversion = routine == Routine.CRC32 ? -1 : 0;
        return inversion ^ (int) JdkReflection.call(array == null ? ReplacedMethods.onBuffers(routine) : ReplacedMethods.onArrays(routine), null,
                inversion ^ value, array == null ? address : array, offset, routine == Routine.CRC32C ? offset + length : length);
    }

    private static void ghashPiece(byte[] data, int offset, int blocks, long[] state, long[] subkeys) {
        JdkReflection.call(Routine.GHASH, null, data, offset, blocks, state, subkeys);
    }

    private static void poly1305Piece(Object mac, byte[] data, int offset, int length, long[] accumulator, long[] r) {
        JdkReflection.call(Routine.POLY1305, mac, data, offset, length, accumulator, r);
    }

    private static void ecbPiece(Routine routine, Object mode, byte[] in, int inOffset, int length, byte[] out, int outOffset) {
        JdkReflection.call(routine, mode, in, inOffset, length, out, outOffset);
    }

    private static int blockSize(Object digest) {
        return (int) JdkReflection.field(digest, DIGEST, "blockSize");
    }

    private static boolean isDigest(Routine routine, Object digest) {
        return JdkMethod.load(ReplacedMethods.holder(routine)).isInstance(digest);
    }

    private static void digestPiece(Routine routine, Object digest, int blockSize, byte[] data, int offset, int blocks) {
        JdkReflection.call(ReplacedMethods.DIGEST_BLOCKS, digest, data, offset, offset + (blocks - 1) * blockSize);
    }
}
