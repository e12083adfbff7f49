// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.pieces;

/** What a root has in the place of {@code System.arraycopy}, for the parts of a block that it copies. */
public final class CopyPieces {
    private static final int LONGEST = 16;

    private CopyPieces() {
    }

    /** It has the parameters of the call that it replaces, as a deoptimization needs. */
    static void copy(Object source, int from, Object target, int to, int length) {
        if (source instanceof byte[] in && target instanceof byte[] out && in != out && (from | to | length) >= 0 && length <= LONGEST
                && from <= in.length - length && to <= out.length - length) {
            for (int i = 0; i < length; i++) {
                out[to + i] = in[from + i];
            }
        } else {
            System.arraycopy(source, from, target, to, length);
        }
    }
}
