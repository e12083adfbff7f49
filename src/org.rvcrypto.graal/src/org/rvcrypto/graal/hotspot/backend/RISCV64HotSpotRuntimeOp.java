// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.*;

import java.util.Arrays;
import java.util.stream.Stream;
import jdk.graal.compiler.lir.LIRFrameState;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.StandardOp;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.code.ValueUtil;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.lir.RISCV64LIRInstruction;

/** An op with no result that works with the frame or the runtime. */
class RISCV64HotSpotRuntimeOp extends RISCV64LIRInstruction {
    private static final LIRInstructionClass<RISCV64HotSpotRuntimeOp> TYPE = LIRInstructionClass.create(RISCV64HotSpotRuntimeOp.class);

    /** Emits the instructions. */
    interface Body {
        void emit(RuntimeSequences runtime, Register[] inputs);
    }

    /** One after which control does not go on: a return, a throw or a deoptimization. */
    static final class Exit extends RISCV64HotSpotRuntimeOp implements StandardOp.BlockEndOp {
        private static final LIRInstructionClass<Exit> EXIT_TYPE = LIRInstructionClass.create(Exit.class);

        Exit(String name, LIRFrameState state, Body body, Value... inputs) {
            super(EXIT_TYPE, name, state, body, inputs);
        }
    }

    @Opcode private final String name;
    @Use(REG) private Value[] inputs;
    @State private LIRFrameState state;
    private final Body body;

    RISCV64HotSpotRuntimeOp(String name, LIRFrameState state, Body body, Value... inputs) {
        this(TYPE, name, state, body, inputs);
    }

    private RISCV64HotSpotRuntimeOp(LIRInstructionClass<? extends RISCV64HotSpotRuntimeOp> type, String name, LIRFrameState state, Body body,
            Value... inputs) {
        super(type);
        this.name = name;
        this.state = state;
        this.body = body;
        this.inputs = Arrays.copyOf(inputs, inputs.length, Value[].class);
    }

    @Override
    protected final void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
        body.emit(RISCV64HotSpotFrame.of(crb).runtime(), Stream.of(inputs).map(ValueUtil::asRegister).toArray(Register[]::new));
    }
}
