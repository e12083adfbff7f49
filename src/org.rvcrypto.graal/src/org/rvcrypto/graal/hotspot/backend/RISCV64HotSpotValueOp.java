// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.HINT;
import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.REG;

import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.meta.AllocatableValue;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.lir.RISCV64LIRInstruction;

/** An op that computes one register from another with numbers of the process. The two may be the same. */
final class RISCV64HotSpotValueOp extends RISCV64LIRInstruction {
    private static final LIRInstructionClass<RISCV64HotSpotValueOp> TYPE = LIRInstructionClass.create(RISCV64HotSpotValueOp.class);

    /** Emits the instructions. */
    interface Body {
        void emit(RuntimeSequences runtime, Register result, Register input);
    }

    @Opcode private final String name;
    @Def({REG, HINT}) private AllocatableValue result;
    @Use(REG) private AllocatableValue input;
    private final Body body;

    RISCV64HotSpotValueOp(String name, AllocatableValue result, AllocatableValue input, Body body) {
        super(TYPE);
        this.name = name;
        this.result = result;
        this.input = input;
        this.body = body;
    }

    @Override
    protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
        body.emit(RISCV64HotSpotFrame.of(crb).runtime(), register(result), register(input));
    }
}
