// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import static org.rvcrypto.graal.asm.Encoding.bits;
import static org.rvcrypto.graal.asm.Encoding.fitsSigned;

/** The C extension: finds the 16-bit instruction that does what a 32-bit one does. */
final class Compressor {
    /** The all-zero halfword is illegal, so it can stand for "there is none". */
    static final int NONE = 0;

    private static final int SP = 2;
    private static final int EBREAK = 0x00100073;

    private Compressor() {
    }

    static int compress(int word) {
        int rd = bits(word, 11, 7);
        int funct3 = bits(word, 14, 12);
        int rs1 = bits(word, 19, 15);
        int rs2 = bits(word, 24, 20);
        int immediate = word >> 20;
        int opcode = bits(word, 6, 0);
        return switch (opcode) {
            case Encoding.OP_IMM -> funct3 == 0 ? addImmediate(rd, rs1, immediate) : shiftOrMask(funct3, rd, rs1, immediate);
            case Encoding.OP_IMM_32 -> funct3 == 0 ? addImmediateWord(rd, rs1, immediate) : NONE;
            case Encoding.LUI -> rd != 0 && rd != SP && word >> 12 != 0 && fitsSigned(word >> 12, 6) ? formatCi(3, 1, rd, word >> 12) : NONE;
            case Encoding.OP, Encoding.OP_32 -> arithmetic(word & ~Encoding.formatR(0, 0, 0, 31, 31, 31), rd, rs1, rs2);
            case Encoding.LOAD, Encoding.LOAD_FP -> memory(false, opcode == Encoding.LOAD_FP, funct3, rd, rs1, immediate);
            case Encoding.STORE, Encoding.STORE_FP -> memory(true, opcode == Encoding.STORE_FP, funct3, rs2, rs1, word >> 25 << 5 | rd);
            case Encoding.JALR -> immediate == 0 && rs1 != 0 && rd <= 1 ? formatCr(8 | rd, rs1, 0) : NONE;
            default -> word == EBREAK ? formatCr(9, 0, 0) : NONE;
        };
    }

    static int jump(int offset) {
        if (!fitsSigned(offset, 12)) {
            return NONE;
        }
        int field = bits(offset, 11, 11) << 10 | bits(offset, 4, 4) << 9 | bits(offset, 9, 8) << 7 | bits(offset, 10, 10) << 6
                | bits(offset, 6, 6) << 5 | bits(offset, 7, 7) << 4 | bits(offset, 3, 1) << 1 | bits(offset, 5, 5);
        return 5 << 13 | field << 2 | 1;
    }

    static int branch(BranchOp op, int rs1, int rs2, int offset) {
        int tested = rs1 | rs2;
        if (op.funct3 > 1 || rs1 != 0 && rs2 != 0 || !isPopular(tested) || !fitsSigned(offset, 9)) {
            return NONE;
        }
        return (6 | op.funct3) << 13 | bits(offset, 8, 8) << 12 | bits(offset, 4, 3) << 10 | tested - 8 << 7
                | bits(offset, 7, 6) << 5 | bits(offset, 2, 1) << 3 | bits(offset, 5, 5) << 2 | 1;
    }

    private static int addImmediate(int rd, int rs1, int value) {
        if (rd == 0) {
            return rs1 == 0 && value == 0 ? formatCi(0, 1, 0, 0) : NONE;
        } else if (rs1 == 0) {
            return fitsSigned(value, 6) ? formatCi(2, 1, rd, value) : NONE;
        } else if (value == 0) {
            return formatCr(8, rd, rs1);
        } else if (rd == rs1 && fitsSigned(value, 6)) {
            return formatCi(0, 1, rd, value);
        } else if (rd == SP && rs1 == SP && value % 16 == 0 && fitsSigned(value, 10)) {
            return formatCi(3, 1, SP, bits(value, 9, 9) << 5 | bits(value, 4, 4) << 4 | bits(value, 6, 6) << 3 | bits(value, 8, 7) << 1
                    | bits(value, 5, 5));
        } else if (rs1 == SP && isPopular(rd) && isScaled(value, 4, 256)) {
            return bits(value, 5, 4) << 11 | bits(value, 9, 6) << 7 | bits(value, 2, 2) << 6 | bits(value, 3, 3) << 5 | rd - 8 << 2;
        }
        return NONE;
    }

    private static int addImmediateWord(int rd, int rs1, int value) {
        if (rd == 0 || !fitsSigned(value, 6)) {
            return NONE;
        }
        return rs1 == 0 ? formatCi(2, 1, rd, value) : rs1 == rd ? formatCi(1, 1, rd, value) : NONE;
    }

    private static int shiftOrMask(int funct3, int rd, int rs1, int value) {
        int distance = value & ~0x400;
        if (rd != rs1 || rd == 0) {
            return NONE;
        } else if (funct3 == 1 && value > 0 && value < 64) {
            return formatCi(0, 2, rd, value);
        } else if (funct3 == 5 && isPopular(rd) && distance > 0 && distance < 64) {
            return formatCi(4, 1, bits(value, 10, 10) << 3 | rd - 8, distance);
        } else if (funct3 == 7 && isPopular(rd) && fitsSigned(value, 6)) {
            return formatCi(4, 1, 2 << 3 | rd - 8, value);
        }
        return NONE;
    }

    private static int arithmetic(int fixedBits, int rd, int rs1, int rs2) {
        int other = rd == rs1 ? rs2 : rs1;
        if (fixedBits == RegisterOp.ADD.encode(0, 0, 0)) {
            if (rd == 0 || rs1 == 0 && rs2 == 0) {
                return NONE;
            }
            return rs1 == 0 || rs2 == 0 ? formatCr(8, rd, rs1 | rs2) : rd == rs1 || rd == rs2 ? formatCr(9, rd, other) : NONE;
        }
        if (!isPopular(rs1) || !isPopular(rs2)) {
            return NONE;
        }
        // The index is the selector of the CA format.
        RegisterOp[] ops = {RegisterOp.SUB, RegisterOp.XOR, RegisterOp.OR, RegisterOp.AND, RegisterOp.SUBW, RegisterOp.ADDW};
        for (int selector = 0; selector < ops.length; selector++) {
            boolean commutes = selector % 4 != 0;
            if (fixedBits == ops[selector].encode(0, 0, 0) && (rd == rs1 || commutes && rd == rs2)) {
                return 4 << 13 | selector / 4 << 12 | 3 << 10 | rd - 8 << 7 | selector % 4 << 5 | other - 8 << 2 | 1;
            }
        }
        return NONE;
    }

    private static int memory(boolean store, boolean floating, int width, int data, int base, int offset) {
        if (width != 3 && (width != 2 || floating)) {
            return NONE;
        }
        int size = 1 << width;
        int funct3 = (store ? 4 : 0) | (floating ? 1 : width);
        // In every form, the offset's high bits move into the low bits that alignment leaves free.
        if (base == SP && isScaled(offset, size, 64) && (store || floating || data != 0)) {
            int field = offset & 63 | offset >> 6;
            return store ? funct3 << 13 | field << 7 | data << 2 | 2 : formatCi(funct3, 2, data, field);
        } else if (isPopular(base) && isPopular(data) && isScaled(offset, size, 32)) {
            int low = width == 3 ? bits(offset, 7, 6) : bits(offset, 2, 2) << 1 | bits(offset, 6, 6);
            return funct3 << 13 | bits(offset, 5, 3) << 10 | base - 8 << 7 | low << 5 | data - 8 << 2;
        }
        return NONE;
    }

    /** Whether a 3-bit field can name the register. */
    private static boolean isPopular(int register) {
        return register >= 8 && register < 16;
    }

    private static boolean isScaled(int value, int scale, int steps) {
        return value >= 0 && value % scale == 0 && value / scale < steps;
    }

    private static int formatCi(int funct3, int quadrant, int rd, int value) {
        return funct3 << 13 | bits(value, 5, 5) << 12 | rd << 7 | bits(value, 4, 0) << 2 | quadrant;
    }

    private static int formatCr(int funct4, int rd, int rs2) {
        return funct4 << 12 | rd << 7 | rs2 << 2 | 2;
    }
}
