// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import static org.rvcrypto.graal.asm.Encoding.OP_IMM;
import static org.rvcrypto.graal.asm.Encoding.OP_IMM_32;
import static org.rvcrypto.graal.runtime.isa.Extension.*;

import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * Integer instructions of the form rd = rs1 op immediate. A row with two numbers takes a signed 12-bit immediate; the others give the fixed
 * upper bits of that field, and the largest value of the unsigned immediate below them.
 */
public enum ImmediateOp {
    ADDI(OP_IMM, 0), SLTI(OP_IMM, 2), SLTIU(OP_IMM, 3), XORI(OP_IMM, 4), ORI(OP_IMM, 6), ANDI(OP_IMM, 7), ADDIW(OP_IMM_32, 0),
    SLLI(OP_IMM, 1, 0x000, 63), SRLI(OP_IMM, 5, 0x000, 63), SRAI(OP_IMM, 5, 0x400, 63),
    SLLIW(OP_IMM_32, 1, 0x000, 31), SRLIW(OP_IMM_32, 5, 0x000, 31), SRAIW(OP_IMM_32, 5, 0x400, 31),
    SLLI_UW(OP_IMM_32, 1, 0x080, 63, ZBA),
    RORI(OP_IMM, 5, 0x600, 63, ZBB, ZBKB), RORIW(OP_IMM_32, 5, 0x600, 31, ZBB, ZBKB),
    BCLRI(OP_IMM, 1, 0x480, 63, ZBS), BEXTI(OP_IMM, 5, 0x480, 63, ZBS), BINVI(OP_IMM, 1, 0x680, 63, ZBS), BSETI(OP_IMM, 1, 0x280, 63, ZBS),
    AES64KS1I(OP_IMM, 1, 0x310, 10, ZKNE, ZKND);

    private static final int SIGNED = -1;

    final Extension[] providers;
    private final int opcode;
    private final int funct3;
    private final int upperBits;
    private final int largest;

    ImmediateOp(int opcode, int funct3) {
        this(opcode, funct3, 0, SIGNED);
    }

    ImmediateOp(int opcode, int funct3, int upperBits, int largest, Extension... providers) {
        this.opcode = opcode;
        this.funct3 = funct3;
        this.upperBits = upperBits;
        this.largest = largest;
        this.providers = providers;
    }

    public boolean accepts(long immediate) {
        return largest == SIGNED ? Encoding.isImm12(immediate) : immediate >= 0 && immediate <= largest;
    }

    int encode(int rd, int rs1, long immediate) {
        if (!accepts(immediate)) {
            throw new AssemblerException(immediate + " is out of range for " + this);
        }
        return Encoding.formatI(opcode, funct3, rd, rs1, upperBits | Encoding.signed(immediate, 12));
    }
}
