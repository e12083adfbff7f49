// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.mac.runtime;

/**
 * The array of longs on which PBKDF2's kernel works. Offsets count bytes. A call takes the last block that is left through some more iterations,
 * and returns how many blocks are then left.
 */
public final class Pbkdf2Work {
    /** So many take less than a millisecond with SHA-2's instructions, and a few without. */
    public static final int ITERATIONS_OF_A_CALL = 256;

    /** Longs: {@link MacDigest#length}, the iterations behind the first, how many of them the last block has had, and the count of blocks. */
    public static final int LENGTH = 0;
    public static final int ITERATIONS = 8;
    public static final int DONE = 16;
    public static final int BLOCKS_LEFT = 24;
    public static final int INNER_PAD = 32;
    public static final int OUTER_PAD = INNER_PAD + MacDigest.LARGEST_BLOCK;
    /** Each is its latest MAC, and then the sum of all. */
    public static final int BLOCKS = OUTER_PAD + MacDigest.LARGEST_BLOCK;
    public static final int SUM = MacDigest.LARGEST_STATE;
    public static final int BLOCK_BYTES = 2 * SUM;

    private Pbkdf2Work() {
    }
}
