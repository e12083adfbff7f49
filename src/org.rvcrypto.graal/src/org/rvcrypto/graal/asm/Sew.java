// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

/** The width of a vector element, in vtype's order. */
public enum Sew {
    E8, E16, E32, E64;

    /** The width field of a vector load or store. */
    int memoryWidth() {
        return this == E8 ? 0 : 4 + ordinal();
    }
}
