// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.*;

import jdk.graal.compiler.lir.LIRFrameState;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.vm.ci.meta.Value;

/** The operands that every call has. */
public abstract class RISCV64CallOp extends RISCV64LIRInstruction {
    @State protected LIRFrameState state;
    @Def({REG, ILLEGAL}) private Value result;
    @Use({REG, STACK}) private Value[] arguments;
    @Temp({REG, STACK}) private Value[] destroyed;

    protected RISCV64CallOp(LIRInstructionClass<? extends RISCV64CallOp> type, Value result, Value[] arguments, Value[] temps, LIRFrameState state) {
        super(type);
        this.result = result;
        this.arguments = arguments;
        this.destroyed = addStackSlotsToTemporaries(arguments, temps);
        this.state = state;
    }
}
