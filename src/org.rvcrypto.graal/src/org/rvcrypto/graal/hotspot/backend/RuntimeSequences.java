// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;
import static org.rvcrypto.graal.hotspot.backend.RISCV64HotSpotRegisterConfig.THREAD;

import jdk.graal.compiler.core.common.spi.ForeignCallDescriptor;
import jdk.graal.compiler.core.common.spi.ForeignCallLinkage;
import jdk.graal.compiler.hotspot.GraalHotSpotVMConfig;
import jdk.graal.compiler.hotspot.HotSpotHostBackend;
import jdk.graal.compiler.lir.LIRFrameState;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.runtime.loader.VmValue;

/** The instruction sequences by which compiled code reaches HotSpot's runtime and reads its objects. */
record RuntimeSequences(CompilationResultBuilder crb, RISCV64MacroAssembler asm, GraalHotSpotVMConfig config, CompilationTarget compilingFor,
        ProcessNumbers numbers) {
    /** Calls a stub or a C function. Clobbers t1 and t2. */
    void call(ForeignCallLinkage target, LIRFrameState state) {
        transfer(RA, target, state);
        crb.recordExceptionHandlers(asm.position(), state);
    }

    void call(ForeignCallDescriptor target, LIRFrameState state) {
        call(crb.getForeignCalls().lookupForeignCall(target), state);
    }

    void jump(ForeignCallDescriptor target) {
        transfer(ZERO, crb.getForeignCalls().lookupForeignCall(target), null);
    }

    /** The code installer fills a 48-bit address into these five instructions, and knows no shorter form that it can patch. */
    private void transfer(Register link, ForeignCallLinkage target, LIRFrameState state) {
        int start = asm.position();
        asm.uncompressed(() -> {
            asm.lui(T2, 0);
            asm.lui(T1, 0);
            asm.emit(SLLI, T2, T2, 18);
            asm.emit(ADD, T1, T1, T2);
            asm.jalr(link, T1, 0);
        });
        crb.recordDirectCall(start, asm.position(), target, state);
    }

    void storeInThread(MemoryOp width, Register value, int offset) {
        asm.access(width, value, THREAD, offset);
    }

    /** Leaves compiled code for the interpreter. The reason is an int, the speculation a long. */
    void deoptimize(Register actionAndReason, Register speculation, LIRFrameState state) {
        requestDeoptimization(actionAndReason, speculation);
        call(HotSpotHostBackend.DEOPT_BLOB_UNCOMMON_TRAP, state);
        // The return address must lie inside the method, and belong to no other call or trap.
        asm.halt();
    }

    void requestDeoptimization(Register actionAndReason, Register speculation) {
        numbers.store(SW, actionAndReason, THREAD, VmValue.PENDING_DEOPTIMIZATION);
        numbers.store(SD, speculation, THREAD, VmValue.FAILED_SPECULATION);
    }

    /** Deoptimizes the frame that sp points at, and rethrows an exception in it. */
    void deoptimizeAndThrow(Register exception, Register pc) {
        numbers.store(SD, exception, THREAD, VmValue.EXCEPTION_OBJECT);
        numbers.store(SD, pc, THREAD, VmValue.EXCEPTION_PC);
        jump(HotSpotHostBackend.DEOPT_BLOB_UNPACK_WITH_EXCEPTION_IN_TLS);
    }

    /** Loads an object's class as it is stored: compressed or not. */
    void loadClassWord(Register result, Register object) {
        if (config.useCompactObjectHeaders) {
            asm.emit(LD, result, object, config.markOffset);
            asm.emit(SRLI, result, result, config.markWordKlassShift);
        } else {
            asm.emit(classWordLoad(), result, object, config.hubOffset);
        }
    }

    MemoryOp classWordLoad() {
        return config.useCompressedClassPointers ? LWU : LD;
    }

    /** Takes a scratch register. */
    void loadClass(Register result, Register object) {
        loadClassWord(result, object);
        if (compilingFor.isPrepared()) {
            PreparedPointers.uncompressClass(this, result, result);
        } else if (config.useCompressedClassPointers && (config.getKlassEncoding().hasBase() || config.getKlassEncoding().hasShift())) {
            CompressedPointers.uncompressClass(asm, result, result, config.getKlassEncoding(), true);
        }
    }
}
