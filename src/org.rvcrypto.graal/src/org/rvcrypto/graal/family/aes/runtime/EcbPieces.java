// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.runtime;

import org.rvcrypto.graal.runtime.pieces.JdkReflection;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/** The {@link Pieces} of ECB. */
public final class EcbPieces {
    public enum Direction { ENCRYPT, DECRYPT }

    private EcbPieces() {
    }

    static int encrypt(Object mode, byte[] in, int inOffset, int length, byte[] out, int outOffset) {
        return crypt(Direction.ENCRYPT, mode, in, inOffset, length, out, outOffset);
    }

    static int decrypt(Object mode, byte[] in, int inOffset, int length, byte[] out, int outOffset) {
        return crypt(Direction.DECRYPT, mode, in, inOffset, length, out, outOffset);
    }

    private static int crypt(Direction direction, Object mode, byte[] in, int inOffset, int length, byte[] out, int outOffset) {
        int done = 0;
        for (; Pieces.isRare(length - done > Pieces.BYTES); done += Pieces.BYTES) {
            piece(direction, mode, in, inOffset + done, Pieces.BYTES, out, outOffset + done);
            Pieces.poll();
        }
        piece(direction, mode, in, inOffset + done, length - done, out, outOffset + done);
        return length;
    }

    private static void piece(Direction direction, Object mode, byte[] in, int inOffset, int length, byte[] out, int outOffset) {
        JdkReflection.call(mode, direction == Direction.ENCRYPT ? "implECBEncrypt" : "implECBDecrypt", in, inOffset, length, out, outOffset);
    }
}
