// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.digest.runtime;

import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.pieces.JdkReflection;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/** The {@link Pieces} of the digests. */
public final class DigestPieces {
    /** Each with the JDK's class. */
    public enum Kind {
        SHA256("SHA2"), SHA512("SHA5"), SHA1("SHA"), MD5("MD5"), KECCAK("SHA3");

        public final String holder;

        Kind(String simpleName) {
            holder = "sun.security.provider.".concat(simpleName);
        }
    }

    public static final String BASE = "sun.security.provider.DigestBase";

    /** No digest has blocks of over 256 bytes. */
    private static final int BLOCKS = Pieces.BYTES / 256;

    private DigestPieces() {
    }

    /** The last block starts at the limit or before it. Returns where it ends. */
    static int compress(Object digest, byte[] data, int offset, int limit) {
        int blockSize = blockSize(digest);
        int at = offset;
        int left = (limit + blockSize - offset) / blockSize;
        while (true) {
            int blocks = left < BLOCKS ? left : BLOCKS;
            if (isKind(Kind.SHA256, digest)) {
                piece(Kind.SHA256, digest, blockSize, data, at, blocks);
            } else if (isKind(Kind.SHA512, digest)) {
                piece(Kind.SHA512, digest, blockSize, data, at, blocks);
            } else if (isKind(Kind.SHA1, digest)) {
                piece(Kind.SHA1, digest, blockSize, data, at, blocks);
            } else if (isKind(Kind.MD5, digest)) {
                piece(Kind.MD5, digest, blockSize, data, at, blocks);
            } else if (isKind(Kind.KECCAK, digest)) {
                piece(Kind.KECCAK, digest, blockSize, data, at, blocks);
            }
            at += blocks * blockSize;
            left -= blocks;
            if (!Pieces.isRare(left > 0)) {
                return at;
            }
            Pieces.poll();
        }
    }

    private static int blockSize(Object digest) {
        return (int) JdkReflection.field(digest, BASE, "blockSize");
    }

    private static boolean isKind(Kind kind, Object digest) {
        return JdkMethod.load(kind.holder).isInstance(digest);
    }

    private static void piece(Kind kind, Object digest, int blockSize, byte[] data, int offset, int blocks) {
        JdkReflection.call(digest, "implCompressMultiBlock0", data, offset, offset + (blocks - 1) * blockSize);
    }
}
