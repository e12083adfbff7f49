// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.poly1305.runtime;

import java.nio.ByteBuffer;
import org.rvcrypto.graal.runtime.pieces.BufferPieces;
import org.rvcrypto.graal.runtime.pieces.JdkReflection;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/** The {@link Pieces} of Poly1305. */
public final class Poly1305Pieces {
    private Poly1305Pieces() {
    }

    static void onArray(Object mac, byte[] data, int offset, int length, long[] accumulator, long[] r) {
        // The JDK also comes here with padding of no bytes, twice a message.
        if (Pieces.isRare(length == 0)) {
            return;
        }
        int done = 0;
        for (; Pieces.isRare(length - done > Pieces.BYTES); done += Pieces.BYTES) {
            piece(mac, data, offset + done, Pieces.BYTES, accumulator, r);
            Pieces.poll();
        }
        piece(mac, data, offset + done, length - done, accumulator, r);
    }

    static void onBuffer(Object mac, ByteBuffer data, int length) {
        BufferPieces.absorb(BufferPieces.Hash.POLY1305, mac, data, length);
    }

    private static void piece(Object mac, byte[] data, int offset, int length, long[] accumulator, long[] r) {
        JdkReflection.call(mac, "processMultipleBlocks", data, offset, length, accumulator, r);
    }
}
