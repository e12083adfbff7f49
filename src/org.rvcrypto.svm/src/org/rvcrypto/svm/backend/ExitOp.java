// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.backend;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.*;

import java.util.stream.Stream;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.StandardOp;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.code.ValueUtil;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.lir.RISCV64LIRInstruction;

/** Ends a block that has no successor. */
final class ExitOp extends RISCV64LIRInstruction implements StandardOp.BlockEndOp {
    private static final LIRInstructionClass<ExitOp> TYPE = LIRInstructionClass.create(ExitOp.class);

    /** Emits the instructions. */
    interface Body {
        void emit(CompilationResultBuilder crb, RISCV64MacroAssembler asm, Register[] inputs);
    }

    @Opcode private final String name;
    @Use(REG) private Value[] inputs;
    private final Body body;

    ExitOp(String name, Body body, Value... inputs) {
        super(TYPE);
        this.name = name;
        this.inputs = inputs;
        this.body = body;
    }

    @Override
    protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
        body.emit(crb, asm, Stream.of(inputs).map(ValueUtil::asRegister).toArray(Register[]::new));
    }
}
