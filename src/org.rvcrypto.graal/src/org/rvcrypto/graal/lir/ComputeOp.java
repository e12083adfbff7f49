// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.*;

import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** A result computed from registers by one instruction or a few. The result may share a register with an input, so it is written last. */
public final class ComputeOp extends RISCV64LIRInstruction {
    private static final LIRInstructionClass<ComputeOp> TYPE = LIRInstructionClass.create(ComputeOp.class);

    /** Emits the instructions. */
    public interface Body {
        void emit(RISCV64MacroAssembler asm, Register result, Register[] inputs);
    }

    @Opcode private final String name;
    @Def({REG, HINT}) private AllocatableValue result;
    @Use({REG, CONST}) private Value[] inputs;
    private final Body body;

    ComputeOp(String name, AllocatableValue result, Value[] inputs, Body body) {
        super(TYPE);
        this.name = name;
        this.result = result;
        this.inputs = inputs;
        this.body = body;
    }

    @Override
    protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
        Register[] registers = new Register[inputs.length];
        for (int i = 0; i < inputs.length; i++) {
            registers[i] = register(inputs[i]);
        }
        body.emit(asm, register(result), registers);
    }
}
