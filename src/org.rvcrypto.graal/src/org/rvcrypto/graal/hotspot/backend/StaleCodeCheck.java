// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.hotspot.backend.RISCV64HotSpotRegisterConfig.*;

import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.debug.GraalError;
import jdk.vm.ci.code.Register;
import org.rvcrypto.graal.asm.RISCV64Assembler;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.runtime.loader.VmValue;

/**
 * HotSpot deoptimizes the frames of a parked virtual thread by patching a marker behind each call, which JVMCI cannot place on RISC-V. So a
 * frame that comes back from a call inside a continuation looks whether its code is still valid, and otherwise deoptimizes itself.
 *
 * <p>A method sees that at its verified entry, which HotSpot overwrites. Nothing is overwritten in code for on-stack replacement, so such a
 * frame leaves once any deoptimization has begun in the JVM that had not finished when it was entered. If its code is still good, the
 * interpreter enters it again.
 *
 * @param rescueSlot the offset from sp where HotSpot looks for the pc of a deoptimized frame. An OSR frame keeps the count in the next word.
 * @param deoptimizations null unless it is an OSR frame
 */
record StaleCodeCheck(RuntimeSequences runtime, Label verifiedEntry, Label deoptHandler, int rescueSlot,
        CompilationTarget.Deoptimizations deoptimizations) {
    private static final int BYTES_BEHIND_CALL = 12;

    void atEntry() {
        if (deoptimizations != null) {
            load(T1, deoptimizations.finished());
            runtime.asm().add(T1, T1, 1);
            runtime.asm().access(SD, T1, SP, rescueSlot + Long.BYTES);
        }
    }

    /** Goes right at the return address. */
    void behindCall() {
        RISCV64MacroAssembler asm = runtime.asm();
        Label valid = new Label();
        int returnAddress = asm.position();
        asm.uncompressed(() -> {
            skipOutsideContinuation(valid);
            RISCV64HotSpotFrame.of(runtime.crb()).callSubroutine("stale code", this::returnOrDeoptimize);
        });
        GraalError.guarantee(asm.position() == returnAddress + BYTES_BEHIND_CALL, "the check behind a call has changed its length");
        asm.bind(valid);
    }

    /** An exception passes the check behind its call by. Falls through if the code is valid. */
    void beforeExceptionDispatch() {
        Label valid = new Label();
        skipOutsideContinuation(valid);
        branchIfValid(valid);
        rethrowInInterpreter();
        runtime.asm().bind(valid);
    }

    /** Deoptimizes the frame that an exception has reached, and leaves its code valid. */
    void rethrowInInterpreter() {
        runtime.asm().access(SD, EXCEPTION_PC, SP, rescueSlot);
        runtime.asm().la(EXCEPTION_PC, deoptHandler);
        runtime.deoptimizeAndThrow(EXCEPTION, EXCEPTION_PC);
    }

    private void returnOrDeoptimize() {
        RISCV64MacroAssembler asm = runtime.asm();
        Label valid = new Label();
        branchIfValid(valid);
        asm.add(T1, RA, -BYTES_BEHIND_CALL);
        asm.access(SD, T1, SP, rescueSlot);
        asm.jmp(deoptHandler);
        asm.bind(valid);
        asm.ret();
    }

    private void skipOutsideContinuation(Label target) {
        runtime.numbers().load(LD, T1, THREAD, VmValue.CONTINUATION);
        runtime.asm().branch(BEQ, T1, ZERO, target);
    }

    private void branchIfValid(Label target) {
        RISCV64MacroAssembler asm = runtime.asm();
        if (deoptimizations == null) {
            asm.load(LW, T1, verifiedEntry);
            asm.li(T2, RISCV64Assembler.NOP);
        } else {
            asm.access(LD, T1, SP, rescueSlot + Long.BYTES);
            load(T2, deoptimizations.next());
        }
        asm.branch(BEQ, T1, T2, target);
    }

    private void load(Register result, long address) {
        runtime.asm().loadNumber(result, address);
        runtime.asm().emit(LD, result, result, 0);
    }
}
