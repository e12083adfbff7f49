// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

/** Conditional branches on two integer registers. */
public enum BranchOp {
    BEQ(0), BNE(1), BLT(4), BGE(5), BLTU(6), BGEU(7);

    final int funct3;

    BranchOp(int funct3) {
        this.funct3 = funct3;
    }

    public BranchOp negate() {
        return values()[ordinal() ^ 1];
    }
}
