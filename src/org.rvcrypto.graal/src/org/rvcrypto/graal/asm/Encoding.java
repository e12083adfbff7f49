// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import jdk.vm.ci.code.Register;
import jdk.vm.ci.riscv64.RISCV64;

/** One encoder for each instruction format. Every operand is checked against its field. */
public final class Encoding {
    static final int LOAD = 0x03;
    static final int LOAD_FP = 0x07;
    static final int MISC_MEM = 0x0f;
    static final int OP_IMM = 0x13;
    static final int AUIPC = 0x17;
    static final int OP_IMM_32 = 0x1b;
    static final int STORE = 0x23;
    static final int STORE_FP = 0x27;
    static final int AMO = 0x2f;
    static final int OP = 0x33;
    static final int LUI = 0x37;
    static final int OP_32 = 0x3b;
    static final int OP_FP = 0x53;
    static final int OP_V = 0x57;
    static final int BRANCH = 0x63;
    static final int JALR = 0x67;
    static final int JAL = 0x6f;
    static final int SYSTEM = 0x73;
    static final int OP_V_CRYPTO = 0x77;

    private Encoding() {
    }

    public static boolean fitsSigned(long value, int bits) {
        return value >> bits - 1 == value >> 63;
    }

    /** Whether a value can be the immediate of an I-type or S-type instruction. */
    public static boolean isImm12(long value) {
        return fitsSigned(value, 12);
    }

    /** The part of a value that a 12-bit immediate supplies after a lui or auipc of {@link #upper20}. */
    static int lower12(long value) {
        return (int) (value << 52 >> 52);
    }

    static int upper20(int value) {
        return value - lower12(value) >> 12;
    }

    static int signed(long value, int bits) {
        if (!fitsSigned(value, bits)) {
            throw new AssemblerException(value + " does not fit a signed " + bits + "-bit immediate");
        }
        return (int) value & (1 << bits) - 1;
    }

    static int unsigned(long value, int bits) {
        if (value >>> bits != 0) {
            throw new AssemblerException(value + " does not fit an unsigned " + bits + "-bit immediate");
        }
        return (int) value;
    }

    /** Bits high..low of a value, moved down to bit 0. */
    static int bits(int value, int high, int low) {
        return value >>> low & (2 << high - low) - 1;
    }

    static int number(Register register, boolean floating) {
        if (!(floating ? RISCV64.FP : RISCV64.CPU).equals(register.getRegisterCategory())) {
            throw new AssemblerException(register + " is not " + (floating ? "a floating-point" : "an integer") + " register");
        }
        return register.encoding;
    }

    static int integer(Register register) {
        return number(register, false);
    }

    static int formatR(int opcode, int funct3, int funct7, int rd, int rs1, int rs2) {
        return funct7 << 25 | rs2 << 20 | rs1 << 15 | funct3 << 12 | rd << 7 | opcode;
    }

    /** The immediate comes as its 12 bits, from {@link #signed} or {@link #unsigned}. */
    static int formatI(int opcode, int funct3, int rd, int rs1, int field) {
        return field << 20 | rs1 << 15 | funct3 << 12 | rd << 7 | opcode;
    }

    static int formatS(int opcode, int funct3, int base, int source, int offset) {
        int field = signed(offset, 12);
        return formatR(opcode, funct3, bits(field, 11, 5), bits(field, 4, 0), base, source);
    }

    static int formatB(int funct3, int rs1, int rs2, int offset) {
        int field = signed(even(offset), 13);
        return formatR(BRANCH, funct3, bits(field, 12, 12) << 6 | bits(field, 10, 5), bits(field, 4, 1) << 1 | bits(field, 11, 11), rs1, rs2);
    }

    static int formatU(int opcode, int rd, int upper) {
        return signed(upper, 20) << 12 | rd << 7 | opcode;
    }

    static int formatJ(int rd, int offset) {
        int field = signed(even(offset), 21);
        return bits(field, 20, 20) << 31 | bits(field, 10, 1) << 21 | bits(field, 11, 11) << 20 | bits(field, 19, 12) << 12 | rd << 7 | JAL;
    }

    static int formatV(int opcode, int funct3, int funct6, Masking masking, int vd, int source1, int vs2) {
        return formatR(opcode, funct3, funct6 << 1 | (masking == Masking.UNMASKED ? 1 : 0), vd, source1, vs2);
    }

    private static int even(int offset) {
        if (offset % 2 != 0) {
            throw new AssemblerException("a jump of " + offset + " bytes is odd");
        }
        return offset;
    }
}
