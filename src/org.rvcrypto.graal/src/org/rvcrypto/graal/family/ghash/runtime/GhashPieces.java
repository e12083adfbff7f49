// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.ghash.runtime;

import java.nio.ByteBuffer;
import org.rvcrypto.graal.runtime.pieces.BufferPieces;
import org.rvcrypto.graal.runtime.pieces.JdkReflection;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/** The {@link Pieces} of GHASH. */
public final class GhashPieces {
    public static final String HOLDER = "com.sun.crypto.provider.GHASH";

    private static final int BLOCKS = Pieces.BYTES / 16;

    private GhashPieces() {
    }

    static void onArray(byte[] data, int offset, int blocks, long[] state, long[] subkeys) {
        int done = 0;
        for (; Pieces.isRare(blocks - done > BLOCKS); done += BLOCKS) {
            piece(data, offset + 16 * done, BLOCKS, state, subkeys);
            Pieces.poll();
        }
        piece(data, offset + 16 * done, blocks - done, state, subkeys);
    }

    static void onBuffer(Object ghash, ByteBuffer data, int length) {
        BufferPieces.absorb(BufferPieces.Hash.GHASH, ghash, data, length);
    }

    private static void piece(byte[] data, int offset, int blocks, long[] state, long[] subkeys) {
        JdkReflection.callStatic(HOLDER, "processBlocks", data, offset, blocks, state, subkeys);
    }
}
