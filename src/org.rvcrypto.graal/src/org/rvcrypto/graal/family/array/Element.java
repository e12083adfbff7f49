// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.array;

import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Lmul;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.Sew;
import org.rvcrypto.graal.asm.VectorType;

/** The type of an array's elements. */
enum Element {
    UNSIGNED_BYTE(Sew.E8, LBU, SB), BYTE(Sew.E8, LB, SB), CHAR(Sew.E16, LHU, SH), SHORT(Sew.E16, LH, SH), INT(Sew.E32, LW, SW), LONG(Sew.E64, LD, SD);

    final Sew sew;
    final MemoryOp load;
    final MemoryOp store;
    final int log2Bytes;
    final int bytes;
    final int bits;

    Element(Sew sew, MemoryOp load, MemoryOp store) {
        this.sew = sew;
        this.load = load;
        this.store = store;
        log2Bytes = sew.ordinal();
        bytes = 1 << log2Bytes;
        bits = Byte.SIZE * bytes;
    }

    /** A strip holds a typical string. A larger group would slow short calls, on cores whose time goes by the group and not by vl. */
    VectorType strip() {
        return VectorType.of(sew, bytes == 1 ? Lmul.M2 : Lmul.M4);
    }

    /** A word with this value in each element. */
    long repeated(long value) {
        return bits == Long.SIZE ? value : Long.divideUnsigned(-1, (1L << bits) - 1) * value;
    }

    /** rd = the address of an element. The temporary may be the index or rd, but not the base. */
    void address(RISCV64MacroAssembler asm, Register rd, Register base, Register index, Register temporary) {
        if (bytes == 1) {
            asm.emit(ADD, rd, base, index);
        } else {
            asm.emit(SLLI, temporary, index, log2Bytes);
            asm.emit(ADD, rd, base, temporary);
        }
    }

    /** Turns a number of bytes into one of elements, and keeps -1. */
    void count(RISCV64MacroAssembler asm, Register rd, Register byteCount) {
        if (bytes == 1) {
            asm.mv(rd, byteCount);
        } else {
            asm.emit(SRAI, rd, byteCount, log2Bytes);
        }
    }
}
