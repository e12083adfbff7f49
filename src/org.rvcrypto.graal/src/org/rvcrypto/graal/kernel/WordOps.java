// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel;

import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.asm.UnaryOp.*;

import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.isa.Extension;

/** Operations on words of 32 or 64 bits, with Zbb where the target has it. The upper half of a register with a 32-bit word may hold anything. */
public record WordOps(RISCV64MacroAssembler asm, int bits) {
    public int bytes() {
        return bits / Byte.SIZE;
    }

    public void load(Register rd, Register base, int index) {
        asm.emit(bits == Long.SIZE ? LD : LW, rd, base, index * bytes());
    }

    public void store(Register value, Register base, int index) {
        asm.emit(bits == Long.SIZE ? SD : SW, value, base, index * bytes());
    }

    /** What {@link #loadBigEndian} asks of an address. */
    public int bigEndianAlignment() {
        return asm.has(Extension.ZBB) ? bytes() : 1;
    }

    public void loadBigEndian(Register rd, Register base, int index, Register temp) {
        if (asm.has(Extension.ZBB)) {
            load(rd, base, index);
            asm.emit(REV8, rd, rd);
            if (bits < Long.SIZE) {
                asm.emit(SRLI, rd, rd, Long.SIZE - bits);
            }
            return;
        }
        asm.emit(LBU, rd, base, index * bytes());
        for (int i = 1; i < bytes(); i++) {
            asm.emit(LBU, temp, base, index * bytes() + i);
            asm.emit(SLLI, rd, rd, Byte.SIZE);
            asm.emit(OR, rd, rd, temp);
        }
    }

    public void shiftRight(Register rd, Register source, int distance) {
        asm.emit(bits == Long.SIZE ? SRLI : SRLIW, rd, source, distance);
    }

    public void rotateLeft(Register rd, Register source, int distance, Register temp) {
        if (distance == 0) {
            asm.mv(rd, source);
        } else if (asm.has(Extension.ZBB)) {
            asm.emit(bits == Long.SIZE ? RORI : RORIW, rd, source, bits - distance);
        } else {
            shiftRight(temp, source, bits - distance);
            asm.emit(SLLI, rd, source, distance);
            asm.emit(OR, rd, rd, temp);
        }
    }

    /** Each bit of {@code selector} picks the bit of {@code ifSet} or of {@code ifClear}. */
    public void choose(Register rd, Register selector, Register ifSet, Register ifClear) {
        asm.emit(XOR, rd, ifSet, ifClear);
        asm.emit(AND, rd, rd, selector);
        asm.emit(XOR, rd, rd, ifClear);
    }
}
