// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

import java.util.List;

/** The blocks of a {@link FixslicedCipher}, in their sliced form. Round keys come from {@link RegisterPool#KEY}, which no step changes. */
interface SlicedState {
    /** Where the blocks are before {@link #enter} and after {@link #leave}. */
    List<Block> batch();

    /** Whether its round keys are eight {@link BitPlanes}, or two halves of nibbles. */
    boolean hasPlanes();

    /** Slices the blocks, and adds the first key. */
    void enter();

    void substitute();

    /** @param drift how often ShiftRows is owed */
    void mixAndAddKey(int drift);

    /** Follows the last S-box: adds the last key, and turns the slices into blocks. */
    void leave();
}
