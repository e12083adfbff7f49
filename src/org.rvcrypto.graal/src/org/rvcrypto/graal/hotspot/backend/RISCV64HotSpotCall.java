// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.*;
import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;

import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.hotspot.HotSpotForeignCallLinkage;
import jdk.graal.compiler.lir.LIRFrameState;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.lir.RISCV64CallOp;

/** The ops that call. */
final class RISCV64HotSpotCall {
    private RISCV64HotSpotCall() {
    }

    /**
     * A call through the callee's Method, with no call site for HotSpot to patch. It is recorded as a call and not as a mere safepoint, since
     * only then does HotSpot keep a returned object alive while it deoptimizes this frame.
     */
    @Opcode("JAVA_CALL")
    static final class JavaCallOp extends RISCV64CallOp {
        private static final LIRInstructionClass<JavaCallOp> TYPE = LIRInstructionClass.create(JavaCallOp.class);

        @Use({REG, ILLEGAL}) private Value entry;
        private final HotSpotResolvedJavaMethod callee;
        private final Dispatch dispatch;

        /** With an entry, the Method is in its register already, and the dispatch is null. */
        JavaCallOp(HotSpotResolvedJavaMethod callee, Dispatch dispatch, Value entry, Value result, Value[] arguments, Value[] temps,
                LIRFrameState state) {
            super(TYPE, result, arguments, temps, state);
            this.callee = callee;
            this.dispatch = dispatch;
            this.entry = entry;
        }

        @Override
        protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
            RISCV64HotSpotFrame frame = RISCV64HotSpotFrame.of(crb);
            if (dispatch != null) {
                dispatch.findEntry(frame.runtime());
            }
            int call = asm.position();
            asm.uncompressed(() -> asm.jalr(RA, dispatch == null ? register(entry) : T1, 0));
            crb.recordIndirectCall(call, asm.position(), callee, state);
            crb.recordExceptionHandlers(asm.position(), state);
            frame.staleCodeCheck().behindCall();
        }

        @Override
        public boolean destroysCallerSavedRegisters() {
            return true;
        }
    }

    /** A call of a stub or a C function. */
    @Opcode("FOREIGN_CALL")
    static final class ForeignCallOp extends RISCV64CallOp {
        private static final LIRInstructionClass<ForeignCallOp> TYPE = LIRInstructionClass.create(ForeignCallOp.class);

        private final HotSpotForeignCallLinkage callee;

        ForeignCallOp(HotSpotForeignCallLinkage callee, Value result, Value[] arguments, Value[] temps, LIRFrameState state) {
            super(TYPE, result, arguments, temps, state);
            this.callee = callee;
        }

        @Override
        protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
            RuntimeSequences runtime = RISCV64HotSpotFrame.of(crb).runtime();
            int lastPc = runtime.config().threadLastJavaPcOffset();
            int lastSp = runtime.config().threadLastJavaSpOffset();
            Label returnAddress = new Label();
            // The runtime starts its stack walks at this frame once the thread's last sp is set, so that is set last and cleared first.
            if (callee.needsJavaFrameAnchor()) {
                asm.la(T1, returnAddress);
                runtime.storeInThread(SD, T1, lastPc);
                runtime.storeInThread(SD, SP, lastSp);
            }
            runtime.call(callee, state);
            asm.bind(returnAddress);
            if (callee.needsJavaFrameAnchor()) {
                runtime.storeInThread(SD, ZERO, lastSp);
                runtime.storeInThread(SD, ZERO, lastPc);
            } else if (state != null) {
                asm.ensureUniquePC();
            }
        }

        @Override
        public boolean destroysCallerSavedRegisters() {
            return callee.destroysRegisters();
        }
    }
}
