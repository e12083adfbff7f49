// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.backend;

import static com.oracle.svm.core.graal.code.SubstrateBackend.SubstrateMarkId.*;
import static org.rvcrypto.graal.asm.Abi.*;

import com.oracle.svm.core.meta.SharedMethod;
import com.oracle.svm.core.meta.SubstrateMethodPointerConstant;
import jdk.graal.compiler.core.common.type.CompressibleConstant;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.graal.compiler.lir.asm.FrameContext;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.VMConstant;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.lir.RISCV64Move;
import org.rvcrypto.graal.lir.RISCV64RegisterConfig;
import org.rvcrypto.svm.link.Placeholders;

/** One method's prologue, epilogue and constants. Nothing writes the frame pointer, so its slot stays empty. */
final class ImageFrame implements FrameContext, RISCV64Move.ConstantLoader {
    private final SharedMethod method;

    ImageFrame(SharedMethod method) {
        this.method = method;
    }

    @Override
    public void enter(CompilationResultBuilder crb) {
        RISCV64MacroAssembler asm = (RISCV64MacroAssembler) crb.asm;
        int size = crb.frameMap.totalFrameSize();
        asm.add(SP, SP, -size);
        crb.recordMark(PROLOGUE_DECD_RSP);
        asm.access(MemoryOp.SD, RA, SP, size - Long.BYTES);
        if (method.hasCalleeSavedRegisters()) {
            SaveArea.save(asm, SP, size);
        }
        crb.recordMark(PROLOGUE_END);
    }

    @Override
    public void leave(CompilationResultBuilder crb) {
        RISCV64MacroAssembler asm = (RISCV64MacroAssembler) crb.asm;
        int size = crb.frameMap.totalFrameSize();
        crb.recordMark(EPILOGUE_START);
        if (method.hasCalleeSavedRegisters()) {
            JavaKind result = method.getSignature().getReturnKind();
            SaveArea.restore(asm, SP, size, result == JavaKind.Void ? null : crb.frameMap.getRegisterConfig().getReturnRegister(result));
        }
        asm.access(MemoryOp.LD, RA, SP, size - Long.BYTES);
        asm.add(SP, SP, size);
        crb.recordMark(EPILOGUE_INCD_RSP);
    }

    @Override
    public void returned(CompilationResultBuilder crb) {
        crb.recordMark(EPILOGUE_END);
    }

    @Override
    public void load(CompilationResultBuilder crb, RISCV64MacroAssembler asm, Register to, VMConstant constant) {
        switch (constant) {
            case SubstrateMethodPointerConstant code when code.pointer() == null -> asm.li(to, 0);
            case SubstrateMethodPointerConstant code -> Placeholders.codeAddress(crb.compilationResult, asm, to, code);
            case CompressibleConstant object when !object.isCompressed() -> {
                Placeholders.heapOffset(crb.compilationResult, asm, to, (VMConstant) object.compress());
                asm.emit(RegisterOp.ADD, to, to, RISCV64RegisterConfig.HEAP_BASE);
            }
            default -> Placeholders.heapOffset(crb.compilationResult, asm, to, constant);
        }
    }
}
