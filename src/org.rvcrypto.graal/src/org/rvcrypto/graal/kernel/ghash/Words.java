// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.ghash;

import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.asm.VectorOp;
import org.rvcrypto.graal.asm.VectorRegister;

/** Operations on 64-bit words, so that one formula serves an integer register and the lanes of a vector register. */
interface Words<R> {
    void xor(R result, R left, R right);

    /** An AND or a multiplication, by one value for all lanes. */
    void emit(RegisterOp op, R result, R source, Register operand);

    /** SLLI or SRLI. */
    void shift(ImmediateOp op, R result, R source, int distance);

    record Scalar(RISCV64MacroAssembler asm) implements Words<Register> {
        @Override
        public void xor(Register result, Register left, Register right) {
            asm.emit(RegisterOp.XOR, result, left, right);
        }

        @Override
        public void emit(RegisterOp op, Register result, Register source, Register operand) {
            asm.emit(op, result, source, operand);
        }

        @Override
        public void shift(ImmediateOp op, Register result, Register source, int distance) {
            asm.emit(op, result, source, distance);
        }
    }

    /** The element width must be 64. Long shifts pass their distance through {@code temp}. */
    record Lanes(RISCV64MacroAssembler asm, Register temp) implements Words<VectorRegister> {
        @Override
        public void xor(VectorRegister result, VectorRegister left, VectorRegister right) {
            asm.emit(VectorOp.VXOR, result, left, right);
        }

        @Override
        public void emit(RegisterOp op, VectorRegister result, VectorRegister source, Register operand) {
            asm.emit(VectorOp.valueOf("V" + op.name()), result, source, operand);
        }

        @Override
        public void shift(ImmediateOp op, VectorRegister result, VectorRegister source, int distance) {
            VectorOp shift = op == ImmediateOp.SLLI ? VectorOp.VSLL : VectorOp.VSRL;
            if (distance < Integer.SIZE) {
                asm.emit(shift, result, source, distance);
            } else {
                asm.li(temp, distance);
                asm.emit(shift, result, source, temp);
            }
        }
    }
}
