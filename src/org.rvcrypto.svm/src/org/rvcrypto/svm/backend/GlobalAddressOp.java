// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.backend;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.*;

import com.oracle.svm.core.graal.code.CGlobalDataInfo;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.meta.AllocatableValue;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.lir.RISCV64LIRInstruction;
import org.rvcrypto.svm.link.Placeholders;

/** The address of C data or of a C function. */
@Opcode("GLOBAL_ADDRESS")
final class GlobalAddressOp extends RISCV64LIRInstruction {
    private static final LIRInstructionClass<GlobalAddressOp> TYPE = LIRInstructionClass.create(GlobalAddressOp.class);

    @Def(REG) private AllocatableValue result;
    private final CGlobalDataInfo global;

    GlobalAddressOp(AllocatableValue result, CGlobalDataInfo global) {
        super(TYPE);
        this.result = result;
        this.global = global;
    }

    @Override
    protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
        Placeholders.globalAddress(crb.compilationResult, asm, register(result), global);
    }
}
