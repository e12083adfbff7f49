// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

/** Zicsr. The forms that end in I take a 5-bit immediate where the others take a register. */
public enum CsrOp {
    CSRRW(1), CSRRS(2), CSRRC(3), CSRRWI(5), CSRRSI(6), CSRRCI(7);

    final int funct3;

    CsrOp(int funct3) {
        this.funct3 = funct3;
    }

    boolean takesImmediate() {
        return funct3 > 4;
    }
}
