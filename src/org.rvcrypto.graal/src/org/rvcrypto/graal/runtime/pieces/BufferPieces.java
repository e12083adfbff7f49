// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.pieces;

import java.nio.ByteBuffer;
import java.util.ConcurrentModificationException;
import jdk.internal.access.JavaNioAccess;
import jdk.internal.access.SharedSecrets;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.ReplacedMethods;
import org.rvcrypto.graal.runtime.Routine;

/**
 * As {@link Pieces}, for buffers that the JDK would copy in small parts or leave to its Java code. The kernels work on the buffer's own memory.
 *
 * <p>While a buffer is acquired, closing its arena throws. Each range is read once and checked, since another thread may move a position.
 * If a mapped file has shrunk, the poll behind the piece throws.
 */
public final class BufferPieces {
    public static final String ENGINE = "com.sun.crypto.provider.GaloisCounterMode$GCMEngine";
    public static final String ENCRYPTING_ENGINE = "com.sun.crypto.provider.GaloisCounterMode$GCMEncrypt";

    private static final String GCTR = "com.sun.crypto.provider.GCTR";
    private static final JavaNioAccess NIO = SharedSecrets.getJavaNioAccess();

    private BufferPieces() {
    }

    static void poly1305(Object mac, ByteBuffer data, int length) {
        absorb(Routine.POLY1305, mac, data, length);
    }

    static void ghash(Object ghash, ByteBuffer data, int length) {
        absorb(Routine.GHASH, ghash, data, length);
    }

    /** Returns how much it did: all whole blocks. */
    static int gcm(Object engine, ByteBuffer source, ByteBuffer target) {
        int from = source.position();
        int to = target.position();
        int length = source.limit() - from & -16;
        requireRoom(target, to, length);
        NIO.acquireSession(source);
        try {
            NIO.acquireSession(target);
            try {
                crypt(engine, source, from, target, to, length);
            } finally {
                NIO.releaseSession(target);
            }
        } finally {
            NIO.releaseSession(source);
        }
        source.position(from + length);
        target.position(to + length);
        return length;
    }

    /** Decryption takes two passes, since GCM's kernel cannot do it in place, as TLS does. */
    private static void crypt(Object engine, ByteBuffer source, int from, ByteBuffer target, int to, int length) {
        for (int done = 0; true; done += Pieces.BYTES) {
            int piece = Math.min(length - done, Pieces.BYTES);
            if (isEncrypting(engine)) {
                gcmPiece(engine, source, from + done, target, to + done, piece);
            } else {
                absorbPiece(Routine.GHASH, ghashOf(engine), source, from + done, piece);
                ctrPiece(engine, source, from + done, target, to + done, piece);
            }
            Pieces.poll();
            if (!Pieces.isLong(length - done > piece)) {
                return;
            }
        }
    }

    private static void absorb(Routine routine, Object hash, ByteBuffer data, int length) {
        int start = data.position();
        requireRoom(data, start, length);
        NIO.acquireSession(data);
        try {
            int done = 0;
            for (; Pieces.isLong(length - done > Pieces.BYTES); done += Pieces.BYTES) {
                absorbPiece(routine, hash, data, start + done, Pieces.BYTES);
                Pieces.poll();
            }
            absorbPiece(routine, hash, data, start + done, length - done);
            Pieces.poll();
        } finally {
            NIO.releaseSession(data);
        }
        data.position(start + length);
    }

    private static void requireRoom(ByteBuffer buffer, int start, int length) {
        if (length <= 0 || length > buffer.limit() - start) {
            throw new ConcurrentModificationException();
        }
    }

    private static boolean isEncrypting(Object engine) {
        return JdkMethod.load(ENCRYPTING_ENGINE).isInstance(engine);
    }

    private static Object ghashOf(Object engine) {
        return JdkReflection.field(engine, ENGINE, "ghash");
    }

    private static void absorbPiece(Routine routine, Object hash, ByteBuffer data, int start, int length) {
        JdkReflection.call(ReplacedMethods.onBuffers(routine), hash, data.slice(start, length).asReadOnlyBuffer(), length);
    }

    private static void ctrPiece(Object engine, ByteBuffer source, int from, ByteBuffer target, int to, int length) {
        JdkReflection.call(new JdkMethod(GCTR, "update", "(Ljava/nio/ByteBuffer;Ljava/nio/ByteBuffer;)I"),
                JdkReflection.field(engine, ENGINE, "gctr"), source.slice(from, length), target.slice(to, length));
    }

    private static void gcmPiece(Object engine, ByteBuffer source, int from, ByteBuffer target, int to, int length) {
        ctrPiece(engine, source, from, target, to, length);
        absorbPiece(Routine.GHASH, ghashOf(engine), target, to, length);
    }
}
