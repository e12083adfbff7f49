// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.hotspot.backend.RISCV64HotSpotRegisterConfig.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.hotspot.GraalHotSpotVMConfig;
import jdk.graal.compiler.hotspot.HotSpotBackend;
import jdk.graal.compiler.hotspot.HotSpotHostBackend;
import jdk.graal.compiler.hotspot.HotSpotMarkId;
import jdk.graal.compiler.hotspot.meta.HotSpotHostForeignCallsProvider;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.graal.compiler.lir.asm.FrameContext;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.code.StackSlot;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.asm.RISCV64Assembler;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** What surrounds the body of a method or a stub: its entries, its frame, and the handlers that HotSpot expects behind it. */
final class RISCV64HotSpotFrame implements FrameContext {
    /** What the code is. A leaf stub calls nothing and spills nothing, so it builds no frame. */
    enum Kind { METHOD, STUB, LEAF_STUB }

    private final RISCV64HotSpotBackend backend;
    private final GraalHotSpotVMConfig config;
    private final Kind kind;
    private final StackSlot rescueSlot;

    /** These belong to one pass of {@link #emit}. */
    private final List<Runnable> outOfLine = new ArrayList<>();
    private RuntimeSequences runtime;
    private Label verifiedEntry;
    private Label deoptHandler;

    RISCV64HotSpotFrame(RISCV64HotSpotBackend backend, GraalHotSpotVMConfig config, Kind kind, StackSlot rescueSlot) {
        this.backend = backend;
        this.config = config;
        this.kind = kind;
        this.rescueSlot = rescueSlot;
    }

    static RISCV64HotSpotFrame of(CompilationResultBuilder crb) {
        return (RISCV64HotSpotFrame) crb.frameContext;
    }

    RuntimeSequences runtime() {
        return runtime;
    }

    void emit(CompilationResultBuilder crb, RISCV64MacroAssembler asm, ResolvedJavaMethod method) {
        runtime = new RuntimeSequences(crb, asm, config);
        verifiedEntry = new Label();
        deoptHandler = new Label();
        outOfLine.clear();
        if (kind == Kind.METHOD) {
            emitEntries(crb, asm, method);
        }
        crb.emitLIR();
        outOfLine.forEach(Runnable::run);
        if (kind == Kind.METHOD) {
            emitNullCheckTraps(crb, asm);
            emitHandlers(crb, asm);
        }
        asm.emitConstants();
    }

    private void emitEntries(CompilationResultBuilder crb, RISCV64MacroAssembler asm, ResolvedJavaMethod method) {
        crb.recordMark(HotSpotMarkId.UNVERIFIED_ENTRY);
        if (!method.isStatic()) {
            // An inline cache brings its data in t0, which the miss handler needs too.
            runtime.loadClassWord(T1, RECEIVER);
            asm.emit(runtime.classWordLoad(), T2, T0, config.icSpeculatedKlassOffset);
            asm.branch(BEQ, T1, T2, verifiedEntry);
            runtime.jump(HotSpotBackend.IC_MISS_HANDLER);
            asm.align(16);
        }
        asm.bind(verifiedEntry);
        crb.recordMark(HotSpotMarkId.VERIFIED_ENTRY);
        // HotSpot overwrites this word when it makes the method not entrant.
        asm.uncompressed(asm::nop);
    }

    @Override
    public void enter(CompilationResultBuilder crb) {
        RISCV64MacroAssembler asm = runtime.asm();
        if (kind == Kind.METHOD) {
            backend.emitStackOverflowCheck(crb);
        }
        if (kind != Kind.LEAF_STUB) {
            int size = crb.frameMap.totalFrameSize();
            asm.add(SP, SP, -size);
            asm.access(SD, RA, SP, size - 8);
            asm.access(SD, FP, SP, size - 16);
            if (config.preserveFramePointer(kind != Kind.METHOD)) {
                asm.add(FP, SP, size);
            }
            crb.recordMark(HotSpotMarkId.FRAME_COMPLETE);
        }
        if (kind == Kind.METHOD) {
            emitEntryBarrier(crb, asm);
        }
    }

    /** Reloads the frame pointer even though this code never changes it: a C2 caller may keep an object there, which the collector moves. */
    @Override
    public void leave(CompilationResultBuilder crb) {
        if (kind != Kind.LEAF_STUB) {
            int size = crb.frameMap.totalFrameSize();
            runtime.asm().access(LD, RA, SP, size - 8);
            runtime.asm().access(LD, FP, SP, size - 16);
            runtime.asm().add(SP, SP, size);
        }
    }

    @Override
    public void returned(CompilationResultBuilder crb) {
    }

    /** HotSpot verifies the first two instructions, down to their register. */
    private void emitEntryBarrier(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
        Label armed = new Label();
        crb.recordMark(HotSpotMarkId.ENTRY_BARRIER_PATCH);
        crb.recordDataSectionReference(crb.dataBuilder.createMutableData(Integer.BYTES, Integer.BYTES));
        asm.auipc(T0, 0);
        asm.emit(LWU, T0, T0, 0);
        asm.emit(LWU, T1, THREAD, config.threadDisarmedOffset);
        asm.branch(BNE, T0, T1, armed);
        Label disarmed = asm.here();
        outOfLine.add(() -> {
            asm.bind(armed);
            runtime.call(HotSpotHostForeignCallsProvider.NMETHOD_ENTRY_BARRIER, null);
            asm.jmp(disarmed);
        });
    }

    /**
     * Goes at the return address of a Java call. HotSpot deoptimizes the frames of a parked virtual thread by patching a marker behind each
     * call, which JVMCI cannot place on RISC-V. So a frame that comes back into invalid code deoptimizes itself.
     */
    void emitValidityCheck() {
        RISCV64MacroAssembler asm = runtime.asm();
        Label invalid = new Label();
        Label returnAddress = asm.here();
        branchIfNotEntrant(invalid);
        outOfLine.add(() -> {
            asm.bind(invalid);
            asm.la(T1, returnAddress);
            saveOriginalPc(T1);
            asm.jmp(deoptHandler);
        });
    }

    private void branchIfNotEntrant(Label target) {
        RISCV64MacroAssembler asm = runtime.asm();
        asm.load(LW, T1, verifiedEntry);
        asm.emit(ADDI, T1, T1, -RISCV64Assembler.NOP);
        asm.branch(BNE, T1, ZERO, target);
    }

    private void saveOriginalPc(Register pc) {
        runtime.asm().access(SD, pc, SP, runtime.crb().frameMap.offsetForStackSlot(rescueSlot));
    }

    /** A null check that has a speculation to report traps into code that reports it. */
    private void emitNullCheckTraps(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
        for (CompilationResultBuilder.PendingImplicitException check : Objects.requireNonNullElse(crb.getPendingImplicitExceptionList(),
                List.<CompilationResultBuilder.PendingImplicitException>of())) {
            crb.recordImplicitException(check.codeOffset, asm.position(), check.state);
            try (RISCV64MacroAssembler.Scratch speculation = asm.scratch()) {
                asm.li(T1, check.state.deoptReasonAndAction.asInt());
                asm.li(speculation.register(), check.state.deoptSpeculation.asLong());
                runtime.deoptimize(T1, speculation.register(), check.state);
            }
        }
    }

    private void emitHandlers(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
        // An exception passes the check behind its call by, so it is made here once more.
        Label invalid = new Label();
        crb.recordMark(HotSpotMarkId.EXCEPTION_HANDLER_ENTRY);
        branchIfNotEntrant(invalid);
        runtime.jump(HotSpotBackend.EXCEPTION_HANDLER);
        asm.bind(invalid);
        saveOriginalPc(EXCEPTION_PC);
        asm.la(EXCEPTION_PC, deoptHandler);
        runtime.deoptimizeAndThrow(EXCEPTION, EXCEPTION_PC);

        // HotSpot knows a deoptimized frame by this return address.
        asm.bind(deoptHandler);
        crb.recordMark(HotSpotMarkId.DEOPT_HANDLER_ENTRY);
        asm.auipc(RA, 0);
        runtime.jump(HotSpotHostBackend.DEOPT_BLOB_UNPACK);
    }
}
