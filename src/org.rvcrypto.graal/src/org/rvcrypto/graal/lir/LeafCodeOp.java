// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.*;

import java.util.function.BiConsumer;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.meta.Value;
import jdk.vm.ci.riscv64.RISCV64Kind;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** Code that takes its arguments in a0 and up, gives its result in a0, reaches no safepoint, and writes a known set of registers. */
@Opcode("LEAF_CODE")
final class LeafCodeOp extends RISCV64LIRInstruction {
    private static final LIRInstructionClass<LeafCodeOp> TYPE = LIRInstructionClass.create(LeafCodeOp.class);

    @Def({REG, ILLEGAL}) private Value result;
    @Use(REG) private Value[] arguments;
    @Temp(REG) private Value[] clobbers;
    private final BiConsumer<CompilationResultBuilder, RISCV64MacroAssembler> code;

    LeafCodeOp(Value result, Value[] arguments, Value[] clobbers, BiConsumer<CompilationResultBuilder, RISCV64MacroAssembler> code) {
        super(TYPE);
        this.result = result;
        this.arguments = arguments;
        this.clobbers = clobbers;
        this.code = code;
    }

    @Override
    protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
        code.accept(crb, asm);
        if (result.getPlatformKind() == RISCV64Kind.DWORD) {
            asm.signExtend(register(result), register(result), Integer.SIZE);
        }
    }
}
