// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import static org.rvcrypto.graal.asm.Encoding.OP_32;
import static org.rvcrypto.graal.asm.Encoding.OP_IMM;
import static org.rvcrypto.graal.asm.Encoding.OP_IMM_32;
import static org.rvcrypto.graal.runtime.isa.Extension.*;

import org.rvcrypto.graal.runtime.isa.Extension;

/** Integer instructions of the form rd = op rs1. Each row: opcode, funct3, funct12, and the extensions of which any one will do. */
public enum UnaryOp {
    CLZ(OP_IMM, 1, 0x600, ZBB), CTZ(OP_IMM, 1, 0x601, ZBB), CPOP(OP_IMM, 1, 0x602, ZBB),
    CLZW(OP_IMM_32, 1, 0x600, ZBB), CTZW(OP_IMM_32, 1, 0x601, ZBB), CPOPW(OP_IMM_32, 1, 0x602, ZBB),
    SEXT_B(OP_IMM, 1, 0x604, ZBB), SEXT_H(OP_IMM, 1, 0x605, ZBB), ZEXT_H(OP_32, 4, 0x080, ZBB, ZBKB),
    ORC_B(OP_IMM, 5, 0x287, ZBB), REV8(OP_IMM, 5, 0x6b8, ZBB, ZBKB), BREV8(OP_IMM, 5, 0x687, ZBKB),
    AES64IM(OP_IMM, 1, 0x300, ZKND),
    SHA256SUM0(OP_IMM, 1, 0x100, ZKNH), SHA256SUM1(OP_IMM, 1, 0x101, ZKNH),
    SHA256SIG0(OP_IMM, 1, 0x102, ZKNH), SHA256SIG1(OP_IMM, 1, 0x103, ZKNH),
    SHA512SUM0(OP_IMM, 1, 0x104, ZKNH), SHA512SUM1(OP_IMM, 1, 0x105, ZKNH),
    SHA512SIG0(OP_IMM, 1, 0x106, ZKNH), SHA512SIG1(OP_IMM, 1, 0x107, ZKNH);

    final Extension[] providers;
    private final int fixedBits;

    UnaryOp(int opcode, int funct3, int funct12, Extension... providers) {
        this.fixedBits = Encoding.formatI(opcode, funct3, 0, 0, funct12);
        this.providers = providers;
    }

    int encode(int rd, int rs1) {
        return fixedBits | Encoding.formatI(0, 0, rd, rs1, 0);
    }
}
