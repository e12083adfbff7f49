// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.base64.runtime;

import org.rvcrypto.graal.runtime.pieces.JdkReflection;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/** The {@link Pieces} of Base64's encoder. */
public final class Base64Pieces {
    /** So many groups make a piece of text. */
    public static final int GROUPS = Pieces.BYTES / 4;

    private Base64Pieces() {
    }

    static void encode(Object encoder, byte[] in, int start, int end, byte[] out, int outStart, boolean url) {
        int from = start;
        int to = outStart;
        for (; Pieces.isRare(end - from > 3 * GROUPS); from += 3 * GROUPS, to += 4 * GROUPS) {
            piece(encoder, in, from, from + 3 * GROUPS, out, to, url);
            Pieces.poll();
        }
        piece(encoder, in, from, end, out, to, url);
    }

    private static void piece(Object encoder, byte[] in, int start, int end, byte[] out, int outStart, boolean url) {
        JdkReflection.call(encoder, "encodeBlock", in, start, end, out, outStart, url);
    }
}
