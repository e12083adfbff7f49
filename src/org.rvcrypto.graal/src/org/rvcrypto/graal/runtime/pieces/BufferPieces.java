// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.pieces;

import java.nio.ByteBuffer;
import java.util.ConcurrentModificationException;
import jdk.internal.access.JavaNioAccess;
import jdk.internal.access.SharedSecrets;

/**
 * As {@link Pieces}, for buffers that the JDK would copy in small parts or leave to its Java code. The kernels work on the buffer's own memory.
 *
 * <p>While a buffer is acquired, closing its arena throws. Each range is read once and checked, since another thread may move a position.
 * If a mapped file has shrunk, the poll behind the piece throws.
 */
public final class BufferPieces {
    /** The authenticators, whose methods for buffers differ only in name. */
    public enum Hash { POLY1305, GHASH }

    private static final JavaNioAccess NIO = SharedSecrets.getJavaNioAccess();

    private BufferPieces() {
    }

    public static void absorb(Hash kind, Object hash, ByteBuffer data, int length) {
        int start = data.position();
        requireRoom(data, start, length);
        NIO.acquireSession(data);
        try {
            int done = 0;
            for (; Pieces.isRare(length - done > Pieces.BYTES); done += Pieces.BYTES) {
                absorbPiece(kind, hash, data, start + done, Pieces.BYTES);
                Pieces.poll();
            }
            absorbPiece(kind, hash, data, start + done, length - done);
            Pieces.poll();
        } finally {
            NIO.releaseSession(data);
        }
        data.position(start + length);
    }

    public static void requireRoom(ByteBuffer buffer, int start, int length) {
        if (length <= 0 || length > buffer.limit() - start) {
            throw new ConcurrentModificationException();
        }
    }

    public static void absorbPiece(Hash kind, Object hash, ByteBuffer data, int start, int length) {
        JdkReflection.call(hash, kind == Hash.GHASH ? "processBlocksDirect" : "processMultipleBlocks", data.slice(start, length).asReadOnlyBuffer(),
                length);
    }
}
