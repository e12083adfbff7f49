// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import jdk.graal.compiler.lir.LIRInstruction;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.LIRValueUtil;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.code.ValueUtil;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/**
 * The base of all RISC-V LIR ops.
 *
 * <p>A 32-bit value is kept sign-extended in its register. The one exception is a compressed reference, which is zero-extended:
 * the collector rewrites only the low half.
 */
public abstract class RISCV64LIRInstruction extends LIRInstruction {
    protected RISCV64LIRInstruction(LIRInstructionClass<? extends RISCV64LIRInstruction> type) {
        super(type);
    }

    @Override
    public final void emitCode(CompilationResultBuilder crb) {
        emitCode(crb, (RISCV64MacroAssembler) crb.asm);
    }

    protected abstract void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm);

    /** The only constant that an op takes in place of a register is zero. */
    protected static Register register(Value operand) {
        return LIRValueUtil.isConstantValue(operand) ? Abi.ZERO : ValueUtil.asRegister(operand);
    }
}
