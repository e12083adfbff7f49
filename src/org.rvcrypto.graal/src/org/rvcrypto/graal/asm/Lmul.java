// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

/** The number of registers in a vector register group. */
public enum Lmul {
    MF8, MF4, MF2, M1, M2, M4, M8;

    public int log2() {
        return ordinal() - M1.ordinal();
    }
}
