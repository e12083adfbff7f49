// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.runtime.isa.Extension;

/** Scalar loads and stores, at a register plus a signed 12-bit offset. */
public enum MemoryOp {
    LB(Encoding.LOAD, 0), LH(Encoding.LOAD, 1), LW(Encoding.LOAD, 2), LD(Encoding.LOAD, 3),
    LBU(Encoding.LOAD, 4), LHU(Encoding.LOAD, 5), LWU(Encoding.LOAD, 6),
    SB(Encoding.STORE, 0), SH(Encoding.STORE, 1), SW(Encoding.STORE, 2), SD(Encoding.STORE, 3),
    FLW(Encoding.LOAD_FP, 2, Extension.F), FLD(Encoding.LOAD_FP, 3, Extension.D),
    FSW(Encoding.STORE_FP, 2, Extension.F), FSD(Encoding.STORE_FP, 3, Extension.D);

    final Extension[] providers;
    private final int opcode;
    private final int funct3;

    MemoryOp(int opcode, int funct3, Extension... providers) {
        this.opcode = opcode;
        this.funct3 = funct3;
        this.providers = providers;
    }

    public int bytes() {
        return 1 << funct3 % 4;
    }

    public boolean isStore() {
        return opcode == Encoding.STORE || opcode == Encoding.STORE_FP;
    }

    int encode(Register value, Register base, int offset) {
        int data = Encoding.number(value, opcode == Encoding.LOAD_FP || opcode == Encoding.STORE_FP);
        return isStore()
                ? Encoding.formatS(opcode, funct3, Encoding.integer(base), data, offset)
                : Encoding.formatI(opcode, funct3, data, Encoding.integer(base), Encoding.signed(offset, 12));
    }
}
