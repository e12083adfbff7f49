// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.pieces;

import org.rvcrypto.graal.runtime.Routine;

/** As {@link Pieces}, for Base64's encoder. */
public final class Base64Pieces {
    /** So many groups make a piece of text. */
    public static final int GROUPS = Pieces.BYTES / 4;

    private Base64Pieces() {
    }

    static void encode(Object encoder, byte[] in, int start, int end, byte[] out, int outStart, boolean url) {
        int from = start;
        int to = outStart;
        for (; Pieces.isLong(end - from > 3 * GROUPS); from += 3 * GROUPS, to += 4 * GROUPS) {
            encodePiece(encoder, in, from, from + 3 * GROUPS, out, to, url);
            Pieces.poll();
        }
        encodePiece(encoder, in, from, end, out, to, url);
    }

    private static void encodePiece(Object encoder, byte[] in, int start, int end, byte[] out, int outStart, boolean url) {
        JdkReflection.call(Routine.BASE64_ENCODE, encoder, in, start, end, out, outStart, url);
    }
}
