// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * The computing instructions of F and D. Each row gives the operands, destination first (f: floating-point register, x: integer register),
 * then funct7, funct3 or {@link Rounding#FIELD}, and the fixed rs2 of an instruction with one source. A fused multiply gives its opcode.
 */
public enum FloatOp {
    FADD_S("fff", 0x00, Rounding.FIELD), FADD_D("fff", 0x01, Rounding.FIELD),
    FSUB_S("fff", 0x04, Rounding.FIELD), FSUB_D("fff", 0x05, Rounding.FIELD),
    FMUL_S("fff", 0x08, Rounding.FIELD), FMUL_D("fff", 0x09, Rounding.FIELD),
    FDIV_S("fff", 0x0c, Rounding.FIELD), FDIV_D("fff", 0x0d, Rounding.FIELD),
    FSQRT_S("ff", 0x2c, Rounding.FIELD, 0), FSQRT_D("ff", 0x2d, Rounding.FIELD, 0),
    FSGNJ_S("fff", 0x10, 0), FSGNJN_S("fff", 0x10, 1), FSGNJX_S("fff", 0x10, 2),
    FSGNJ_D("fff", 0x11, 0), FSGNJN_D("fff", 0x11, 1), FSGNJX_D("fff", 0x11, 2),
    FMIN_S("fff", 0x14, 0), FMAX_S("fff", 0x14, 1), FMIN_D("fff", 0x15, 0), FMAX_D("fff", 0x15, 1),
    FLE_S("xff", 0x50, 0), FLT_S("xff", 0x50, 1), FEQ_S("xff", 0x50, 2),
    FLE_D("xff", 0x51, 0), FLT_D("xff", 0x51, 1), FEQ_D("xff", 0x51, 2),
    FCLASS_S("xf", 0x70, 1, 0), FCLASS_D("xf", 0x71, 1, 0),
    FMV_X_W("xf", 0x70, 0, 0), FMV_X_D("xf", 0x71, 0, 0), FMV_W_X("fx", 0x78, 0, 0), FMV_D_X("fx", 0x79, 0, 0),
    FCVT_S_D("ff", 0x20, Rounding.FIELD, 1), FCVT_D_S("ff", 0x21, Rounding.FIELD, 0),
    FCVT_W_S("xf", 0x60, Rounding.FIELD, 0), FCVT_WU_S("xf", 0x60, Rounding.FIELD, 1),
    FCVT_L_S("xf", 0x60, Rounding.FIELD, 2), FCVT_LU_S("xf", 0x60, Rounding.FIELD, 3),
    FCVT_W_D("xf", 0x61, Rounding.FIELD, 0), FCVT_WU_D("xf", 0x61, Rounding.FIELD, 1),
    FCVT_L_D("xf", 0x61, Rounding.FIELD, 2), FCVT_LU_D("xf", 0x61, Rounding.FIELD, 3),
    FCVT_S_W("fx", 0x68, Rounding.FIELD, 0), FCVT_S_WU("fx", 0x68, Rounding.FIELD, 1),
    FCVT_S_L("fx", 0x68, Rounding.FIELD, 2), FCVT_S_LU("fx", 0x68, Rounding.FIELD, 3),
    FCVT_D_W("fx", 0x69, Rounding.FIELD, 0), FCVT_D_WU("fx", 0x69, Rounding.FIELD, 1),
    FCVT_D_L("fx", 0x69, Rounding.FIELD, 2), FCVT_D_LU("fx", 0x69, Rounding.FIELD, 3),
    FMADD_S(0x43, 0), FMSUB_S(0x47, 0), FNMSUB_S(0x4b, 0), FNMADD_S(0x4f, 0),
    FMADD_D(0x43, 1), FMSUB_D(0x47, 1), FNMSUB_D(0x4b, 1), FNMADD_D(0x4f, 1);

    /** Rounding modes, by their assembly names. */
    public enum Rounding {
        RNE(0), RTZ(1), RDN(2), RUP(3), RMM(4), DYN(7);

        private static final int FIELD = -1;

        private final int encoding;

        Rounding(int encoding) {
            this.encoding = encoding;
        }
    }

    private final String operands;
    private final int opcode;
    private final int funct7;
    private final int funct3;
    private final int fixedRs2;

    FloatOp(String operands, int funct7, int funct3) {
        this(operands, funct7, funct3, 0);
    }

    FloatOp(String operands, int funct7, int funct3, int fixedRs2) {
        this(operands, Encoding.OP_FP, funct7, funct3, fixedRs2);
    }

    FloatOp(int opcode, int format) {
        this("ffff", opcode, format, Rounding.FIELD, 0);
    }

    FloatOp(String operands, int opcode, int funct7, int funct3, int fixedRs2) {
        this.operands = operands;
        this.opcode = opcode;
        this.funct7 = funct7;
        this.funct3 = funct3;
        this.fixedRs2 = fixedRs2;
    }

    public String operands() {
        return operands;
    }

    public boolean rounds() {
        return funct3 == Rounding.FIELD;
    }

    Extension provider() {
        return funct7 % 2 == 1 || this == FCVT_S_D ? Extension.D : Extension.F;
    }

    int encode(Rounding rounding, Register... registers) {
        if (registers.length != operands.length()) {
            throw new AssemblerException(this + " takes " + operands.length() + " registers");
        }
        int[] numbers = {0, 0, fixedRs2, 0};
        for (int i = 0; i < registers.length; i++) {
            numbers[i] = Encoding.number(registers[i], operands.charAt(i) == 'f');
        }
        return Encoding.formatR(opcode, rounds() ? rounding.encoding : funct3, numbers[3] << 2 | funct7, numbers[0], numbers[1], numbers[2]);
    }
}
