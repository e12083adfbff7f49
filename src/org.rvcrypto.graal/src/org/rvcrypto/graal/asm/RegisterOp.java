// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import static org.rvcrypto.graal.asm.Encoding.OP;
import static org.rvcrypto.graal.asm.Encoding.OP_32;
import static org.rvcrypto.graal.runtime.isa.Extension.*;

import org.rvcrypto.graal.runtime.isa.Extension;

/** Integer instructions of the form rd = rs1 op rs2. Each row: opcode, funct3, funct7, and the extensions of which any one will do. */
public enum RegisterOp {
    ADD(OP, 0, 0x00), SUB(OP, 0, 0x20), SLT(OP, 2, 0x00), SLTU(OP, 3, 0x00),
    AND(OP, 7, 0x00), OR(OP, 6, 0x00), XOR(OP, 4, 0x00),
    SLL(OP, 1, 0x00), SRL(OP, 5, 0x00), SRA(OP, 5, 0x20),
    ADDW(OP_32, 0, 0x00), SUBW(OP_32, 0, 0x20), SLLW(OP_32, 1, 0x00), SRLW(OP_32, 5, 0x00), SRAW(OP_32, 5, 0x20),

    MUL(OP, 0, 0x01, M), MULH(OP, 1, 0x01, M), MULHSU(OP, 2, 0x01, M), MULHU(OP, 3, 0x01, M), MULW(OP_32, 0, 0x01, M),
    DIV(OP, 4, 0x01, M), DIVU(OP, 5, 0x01, M), REM(OP, 6, 0x01, M), REMU(OP, 7, 0x01, M),
    DIVW(OP_32, 4, 0x01, M), DIVUW(OP_32, 5, 0x01, M), REMW(OP_32, 6, 0x01, M), REMUW(OP_32, 7, 0x01, M),

    ADD_UW(OP_32, 0, 0x04, ZBA), SH1ADD(OP, 2, 0x10, ZBA), SH2ADD(OP, 4, 0x10, ZBA), SH3ADD(OP, 6, 0x10, ZBA),
    SH1ADD_UW(OP_32, 2, 0x10, ZBA), SH2ADD_UW(OP_32, 4, 0x10, ZBA), SH3ADD_UW(OP_32, 6, 0x10, ZBA),

    ANDN(OP, 7, 0x20, ZBB, ZBKB), ORN(OP, 6, 0x20, ZBB, ZBKB), XNOR(OP, 4, 0x20, ZBB, ZBKB),
    ROL(OP, 1, 0x30, ZBB, ZBKB), ROR(OP, 5, 0x30, ZBB, ZBKB), ROLW(OP_32, 1, 0x30, ZBB, ZBKB), RORW(OP_32, 5, 0x30, ZBB, ZBKB),
    MIN(OP, 4, 0x05, ZBB), MINU(OP, 5, 0x05, ZBB), MAX(OP, 6, 0x05, ZBB), MAXU(OP, 7, 0x05, ZBB),

    BCLR(OP, 1, 0x24, ZBS), BEXT(OP, 5, 0x24, ZBS), BINV(OP, 1, 0x34, ZBS), BSET(OP, 1, 0x14, ZBS),
    CLMUL(OP, 1, 0x05, ZBC, ZBKC), CLMULH(OP, 3, 0x05, ZBC, ZBKC), CLMULR(OP, 2, 0x05, ZBC),
    PACK(OP, 4, 0x04, ZBKB), PACKH(OP, 7, 0x04, ZBKB), PACKW(OP_32, 4, 0x04, ZBKB),
    XPERM4(OP, 2, 0x14, ZBKX), XPERM8(OP, 4, 0x14, ZBKX),
    CZERO_EQZ(OP, 5, 0x07, ZICOND), CZERO_NEZ(OP, 7, 0x07, ZICOND),

    AES64ES(OP, 0, 0x19, ZKNE), AES64ESM(OP, 0, 0x1b, ZKNE), AES64DS(OP, 0, 0x1d, ZKND), AES64DSM(OP, 0, 0x1f, ZKND),
    AES64KS2(OP, 0, 0x3f, ZKNE, ZKND);

    final Extension[] providers;
    private final int fixedBits;

    RegisterOp(int opcode, int funct3, int funct7, Extension... providers) {
        this.fixedBits = Encoding.formatR(opcode, funct3, funct7, 0, 0, 0);
        this.providers = providers;
    }

    int encode(int rd, int rs1, int rs2) {
        return fixedBits | Encoding.formatR(0, 0, 0, rd, rs1, rs2);
    }
}
