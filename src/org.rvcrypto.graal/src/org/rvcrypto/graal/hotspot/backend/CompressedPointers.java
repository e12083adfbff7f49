// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.hotspot.backend.RISCV64HotSpotRegisterConfig.HEAP_BASE;

import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.core.common.CompressEncoding;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.runtime.isa.Extension;

/** HotSpot's 32-bit pointers. In a register, a compressed object is zero-extended, and a compressed class sign-extended like an int. */
final class CompressedPointers {
    private CompressedPointers() {
    }

    static void compressObject(RISCV64MacroAssembler asm, Register result, Register object, CompressEncoding encoding, boolean nonNull) {
        if (!encoding.hasBase()) {
            shift(asm, SRLI, result, object, encoding);
            return;
        }
        Label isNull = new Label();
        if (!nonNull) {
            asm.mv(result, object);
            asm.branch(BranchOp.BEQ, object, Abi.ZERO, isNull);
        }
        asm.emit(RegisterOp.SUB, result, object, HEAP_BASE);
        shift(asm, SRLI, result, result, encoding);
        asm.bind(isNull);
    }

    static void uncompressObject(RISCV64MacroAssembler asm, Register result, Register narrow, CompressEncoding encoding, boolean nonNull) {
        if (encoding.hasBase() && nonNull) {
            asm.addScaled(result, HEAP_BASE, narrow, encoding.getShift());
            return;
        }
        shift(asm, SLLI, result, narrow, encoding);
        if (encoding.hasBase()) {
            Label isNull = new Label();
            asm.branch(BranchOp.BEQ, result, Abi.ZERO, isNull);
            asm.emit(RegisterOp.ADD, result, result, HEAP_BASE);
            asm.bind(isNull);
        }
    }

    static void compressClass(RISCV64MacroAssembler asm, Register result, Register type, CompressEncoding encoding, boolean nonNull) {
        unlessNull(asm, result, type, nonNull, () -> {
            asm.add(result, type, -encoding.getBase());
            shift(asm, SRLI, result, result, encoding);
            asm.signExtend(result, result, Integer.SIZE);
        });
    }

    static void uncompressClass(RISCV64MacroAssembler asm, Register result, Register narrow, CompressEncoding encoding, boolean nonNull) {
        if (!encoding.hasBase() && !encoding.hasShift()) {
            asm.zeroExtend(result, narrow, Integer.SIZE);
            return;
        }
        unlessNull(asm, result, narrow, nonNull, () -> {
            try (RISCV64MacroAssembler.Scratch base = asm.scratch()) {
                asm.loadNumber(base.register(), encoding.getBase());
                if (asm.has(Extension.ZBA) && !encoding.hasShift()) {
                    asm.emit(RegisterOp.ADD_UW, result, narrow, base.register());
                } else {
                    asm.emit(SLLI, result, narrow, Integer.SIZE);
                    asm.emit(SRLI, result, result, Integer.SIZE - encoding.getShift());
                    asm.emit(RegisterOp.ADD, result, result, base.register());
                }
            }
        });
    }

    private static void unlessNull(RISCV64MacroAssembler asm, Register result, Register pointer, boolean nonNull, Runnable conversion) {
        Label isNull = new Label();
        if (!nonNull) {
            asm.mv(result, pointer);
            asm.branch(BranchOp.BEQ, pointer, Abi.ZERO, isNull);
        }
        conversion.run();
        asm.bind(isNull);
    }

    private static void shift(RISCV64MacroAssembler asm, ImmediateOp direction, Register result, Register pointer, CompressEncoding encoding) {
        if (encoding.hasShift()) {
            asm.emit(direction, result, pointer, encoding.getShift());
        } else {
            asm.mv(result, pointer);
        }
    }
}
