// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.runtime;

import java.nio.ByteBuffer;
import jdk.internal.access.JavaNioAccess;
import jdk.internal.access.SharedSecrets;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.pieces.BufferPieces;
import org.rvcrypto.graal.runtime.pieces.JdkReflection;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/** As {@link BufferPieces}, for GCM. */
public final class GcmPieces {
    public static final String ENGINE = "com.sun.crypto.provider.GaloisCounterMode$GCMEngine";
    public static final String ENCRYPTING_ENGINE = "com.sun.crypto.provider.GaloisCounterMode$GCMEncrypt";

    private static final JavaNioAccess NIO = SharedSecrets.getJavaNioAccess();

    private GcmPieces() {
    }

    /** Returns how much it did: all whole blocks. */
    static int gcm(Object engine, ByteBuffer source, ByteBuffer target) {
        int from = source.position();
        int to = target.position();
        int length = source.limit() - from & -16;
        BufferPieces.requireRoom(target, to, length);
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
                BufferPieces.absorbPiece(BufferPieces.Hash.GHASH, ghashOf(engine), source, from + done, piece);
                ctrPiece(engine, source, from + done, target, to + done, piece);
            }
            Pieces.poll();
            if (!Pieces.isRare(length - done > piece)) {
                return;
            }
        }
    }

    private static boolean isEncrypting(Object engine) {
        return JdkMethod.load(ENCRYPTING_ENGINE).isInstance(engine);
    }

    private static Object ghashOf(Object engine) {
        return JdkReflection.field(engine, ENGINE, "ghash");
    }

    private static void ctrPiece(Object engine, ByteBuffer source, int from, ByteBuffer target, int to, int length) {
        JdkReflection.call(JdkReflection.field(engine, ENGINE, "gctr"), "update", source.slice(from, length), target.slice(to, length));
    }

    private static void gcmPiece(Object engine, ByteBuffer source, int from, ByteBuffer target, int to, int length) {
        ctrPiece(engine, source, from, target, to, length);
        BufferPieces.absorbPiece(BufferPieces.Hash.GHASH, ghashOf(engine), target, to, length);
    }
}
