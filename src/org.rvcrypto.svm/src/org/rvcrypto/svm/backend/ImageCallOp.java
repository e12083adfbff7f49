// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.backend;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.*;
import static org.rvcrypto.graal.asm.Abi.*;

import com.oracle.svm.core.graal.meta.KnownOffsets;
import com.oracle.svm.core.thread.VMThreads;
import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.lir.LIRFrameState;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.code.ValueUtil;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64Assembler;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.lir.RISCV64CallOp;
import org.rvcrypto.graal.lir.RISCV64RegisterConfig;
import org.rvcrypto.svm.link.Placeholders;

/** A call of a Java method, a kernel's stub or a C function. */
@Opcode("CALL")
final class ImageCallOp extends RISCV64CallOp {
    private static final LIRInstructionClass<ImageCallOp> TYPE = LIRInstructionClass.create(ImageCallOp.class);

    /**
     * @param method null for some indirect calls
     * @param address illegal for a direct call
     * @param keepsRegisters whether all but the op's temporaries survive the call
     */
    record Callee(ResolvedJavaMethod method, Value address, boolean keepsRegisters) {
    }

    /** How the thread leaves Java for the call: where stack walks are to find this frame, and the status that lets them. */
    record Transition(Value anchor, int status) {
        static final Transition NONE = new Transition(Value.ILLEGAL, VMThreads.StatusSupport.STATUS_ILLEGAL);
    }

    @Use({REG, ILLEGAL}) private Value address;
    @Use({REG, ILLEGAL}) private Value anchor;
    private final ResolvedJavaMethod method;
    private final boolean keepsRegisters;
    private final int status;

    ImageCallOp(Callee callee, Transition transition, Value result, Value[] arguments, Value[] temps, LIRFrameState state) {
        super(TYPE, result, arguments, temps, state);
        this.method = callee.method();
        this.address = callee.address();
        this.keepsRegisters = callee.keepsRegisters();
        this.anchor = transition.anchor();
        this.status = transition.status();
    }

    @Override
    protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
        Label returnAddress = new Label();
        if (ValueUtil.isLegal(anchor)) {
            leaveJava(asm, returnAddress);
        }
        int start = asm.position();
        if (ValueUtil.isLegal(address)) {
            asm.jalr(RA, register(address), 0);
            crb.recordIndirectCall(start, asm.position(), method, state);
        } else {
            Placeholders.call(asm);
            crb.recordDirectCall(start, asm.position(), method, state);
        }
        asm.bind(returnAddress);
        crb.recordExceptionHandlers(asm.position(), state);
    }

    /** The collector may walk this stack as soon as it sees the status, so that is released last. */
    private void leaveJava(RISCV64MacroAssembler asm, Label returnAddress) {
        KnownOffsets offsets = KnownOffsets.singleton();
        asm.la(T1, returnAddress);
        asm.access(MemoryOp.SD, T1, register(anchor), offsets.getJavaFrameAnchorLastIPOffset());
        asm.access(MemoryOp.SD, SP, register(anchor), offsets.getJavaFrameAnchorLastSPOffset());
        asm.li(T1, status);
        asm.fence(RISCV64Assembler.FENCE_READ | RISCV64Assembler.FENCE_WRITE, RISCV64Assembler.FENCE_WRITE);
        asm.access(MemoryOp.SW, T1, RISCV64RegisterConfig.THREAD, offsets.getVMThreadStatusOffset());
    }

    @Override
    public boolean destroysCallerSavedRegisters() {
        return !keepsRegisters;
    }
}
