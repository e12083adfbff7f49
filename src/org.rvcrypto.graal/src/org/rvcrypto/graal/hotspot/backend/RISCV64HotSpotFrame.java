// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.asm.BranchOp.*;
import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.MemoryOp.*;
import static org.rvcrypto.graal.hotspot.backend.RISCV64HotSpotRegisterConfig.*;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.debug.GraalError;
import jdk.graal.compiler.hotspot.GraalHotSpotVMConfig;
import jdk.graal.compiler.hotspot.HotSpotBackend;
import jdk.graal.compiler.hotspot.HotSpotHostBackend;
import jdk.graal.compiler.hotspot.HotSpotMarkId;
import jdk.graal.compiler.hotspot.meta.HotSpotHostForeignCallsProvider;
import jdk.graal.compiler.lir.LIR;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.graal.compiler.lir.asm.FrameContext;
import jdk.vm.ci.code.StackSlot;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.runtime.JVMCICompiler;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.runtime.loader.VmValue;

/** What surrounds the body of a method or a stub: its entries, its frame, and the handlers that HotSpot expects behind it. */
final class RISCV64HotSpotFrame implements FrameContext {
    enum Kind { METHOD, STUB }

    private static final int PAGE_BYTES = 4096;

    private final RISCV64HotSpotBackend backend;
    private final GraalHotSpotVMConfig config;
    private final Kind kind;
    private final StackSlot rescueSlot;

    /** These belong to one pass of {@link #emit}. */
    private final Queue<Runnable> outOfLine = new ArrayDeque<>();
    private final Map<String, Label> subroutines = new HashMap<>();
    private RuntimeSequences runtime;
    private StaleCodeCheck staleCodeCheck;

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

    StaleCodeCheck staleCodeCheck() {
        return staleCodeCheck;
    }

    /** Puts code that seldom runs behind the body. */
    void outOfLine(Label start, Runnable code) {
        outOfLine.add(() -> {
            runtime.asm().bind(start);
            code.run();
        });
    }

    /** Calls code that stands once behind the body, however many places call it. The frame has saved ra. */
    void callSubroutine(String name, Runnable code) {
        if (!subroutines.containsKey(name)) {
            subroutines.put(name, new Label());
            outOfLine(subroutines.get(name), code);
        }
        runtime.asm().jal(RA, subroutines.get(name));
    }

    void emit(CompilationResultBuilder crb, RISCV64MacroAssembler asm, ResolvedJavaMethod method) {
        runtime = new RuntimeSequences(crb, asm, config, backend.compilingFor(),
                new ProcessNumbers(crb.compilationResult, asm, new HotSpotVMConfigAccess(config.getStore()), backend.compilingFor()));
        subroutines.clear();
        if (kind == Kind.METHOD) {
            boolean osr = crb.compilationResult.getEntryBCI() != JVMCICompiler.INVOCATION_ENTRY_BCI;
            staleCodeCheck = new StaleCodeCheck(runtime, new Label(), new Label(), crb.frameMap.offsetForStackSlot(rescueSlot),
                    osr ? backend.compilingFor().deoptimizations() : null);
            emitEntries(crb, asm, method, osr);
        }
        crb.emitLIR();
        while (!outOfLine.isEmpty()) {
            outOfLine.remove().run();
        }
        if (kind == Kind.METHOD) {
            emitNullCheckTraps(crb, asm);
            emitHandlers(crb, asm);
        }
        runtime.numbers().emitWords();
        asm.emitConstants();
    }

    private void emitEntries(CompilationResultBuilder crb, RISCV64MacroAssembler asm, ResolvedJavaMethod method, boolean osr) {
        Label verifiedEntry = staleCodeCheck.verifiedEntry();
        crb.recordMark(HotSpotMarkId.UNVERIFIED_ENTRY);
        if (!method.isStatic() && !osr) {
            // An inline cache brings its data in t0, which the miss handler needs too.
            runtime.loadClassWord(T1, RECEIVER);
            runtime.numbers().load(runtime.classWordLoad(), T2, T0, VmValue.SPECULATED_CLASS);
            asm.branch(BEQ, T1, T2, verifiedEntry);
            runtime.jump(HotSpotBackend.IC_MISS_HANDLER);
            asm.align(16);
        }
        asm.bind(verifiedEntry);
        crb.recordMark(osr ? HotSpotMarkId.OSR_ENTRY : HotSpotMarkId.VERIFIED_ENTRY);
        // HotSpot overwrites this word when it makes the method not entrant.
        asm.uncompressed(asm::nop);
    }

    @Override
    public void enter(CompilationResultBuilder crb) {
        RISCV64MacroAssembler asm = runtime.asm();
        if (kind == Kind.METHOD && !isSmallLeaf(crb)) {
            probeStack(crb, asm);
        }
        int size = crb.frameMap.totalFrameSize();
        asm.add(SP, SP, -size);
        asm.access(SD, RA, SP, size - 8);
        asm.access(SD, FP, SP, size - 16);
        if (config.preserveFramePointer(kind != Kind.METHOD)) {
            asm.add(FP, SP, size);
        }
        crb.recordMark(HotSpotMarkId.FRAME_COMPLETE);
        if (kind == Kind.METHOD) {
            emitEntryBarrier(crb, asm);
            staleCodeCheck.atEntry();
        }
    }

    private void probeStack(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
        if (!backend.compilingFor().isPrepared()) {
            backend.emitStackOverflowCheck(crb);
            return;
        }
        GraalError.guarantee(largestFrame(crb) <= PAGE_BYTES, "a root's frame needs more than one probe");
        runtime.numbers().loadUpper(T0, VmValue.NEGATED_SHADOW_PAGES);
        asm.emit(RegisterOp.ADD, T0, T0, SP);
        asm.emit(SD, Abi.ZERO, T0, 0);
    }

    private static int largestFrame(CompilationResultBuilder crb) {
        return Math.max(crb.frameMap.totalFrameSize(), crb.compilationResult.getMaxInterpreterFrameSize());
    }

    /** Such a frame fits in the room that its caller has probed, even as the interpreter's frames. */
    private boolean isSmallLeaf(CompilationResultBuilder crb) {
        LIR lir = crb.getLIR();
        for (int block : lir.getBlocks()) {
            if (!LIR.isBlockDeleted(block)
                    && lir.getLIRforBlock(lir.getBlockById(block)).stream().anyMatch(RISCV64HotSpotCall.JavaCallOp.class::isInstance)) {
                return false;
            }
        }
        return largestFrame(crb) <= PAGE_BYTES / 8;
    }

    /** Reloads the frame pointer even though this code never changes it: a C2 caller may keep an object there, which the collector moves. */
    @Override
    public void leave(CompilationResultBuilder crb) {
        int size = crb.frameMap.totalFrameSize();
        runtime.asm().access(LD, RA, SP, size - 8);
        runtime.asm().access(LD, FP, SP, size - 16);
        runtime.asm().add(SP, SP, size);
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
        runtime.numbers().load(LWU, T1, THREAD, VmValue.DISARMED_GUARD);
        asm.branch(BNE, T0, T1, armed);
        Label disarmed = asm.here();
        outOfLine(armed, () -> {
            runtime.call(HotSpotHostForeignCallsProvider.NMETHOD_ENTRY_BARRIER, null);
            asm.jmp(disarmed);
        });
    }

    /**
     * Goes before the return from code with a @ReservedStackAccess method in it. If that has had to use the reserved pages, they are guarded
     * again, and the StackOverflowError that was put off is thrown in the caller.
     */
    void emitReservedStackCheck() {
        RISCV64MacroAssembler asm = runtime.asm();
        Label used = new Label();
        asm.add(T1, SP, runtime.crb().frameMap.totalFrameSize());
        asm.access(LD, T2, THREAD, config.javaThreadReservedStackActivationOffset);
        asm.branch(BGEU, T1, T2, used);
        outOfLine(used, () -> {
            asm.mv(A0, THREAD);
            runtime.call(HotSpotHostBackend.ENABLE_STACK_RESERVED_ZONE, null);
            leave(runtime.crb());
            runtime.jump(HotSpotHostBackend.THROW_DELAYED_STACKOVERFLOW_ERROR);
        });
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
        crb.recordMark(HotSpotMarkId.EXCEPTION_HANDLER_ENTRY);
        if (backend.compilingFor().isPrepared()) {
            // A root has no handlers, and so needs neither of Graal's stubs for exceptions.
            staleCodeCheck.rethrowInInterpreter();
        } else {
            staleCodeCheck.beforeExceptionDispatch();
            runtime.jump(HotSpotBackend.EXCEPTION_HANDLER);
        }

        // HotSpot knows a deoptimized frame by this return address.
        asm.bind(staleCodeCheck.deoptHandler());
        crb.recordMark(HotSpotMarkId.DEOPT_HANDLER_ENTRY);
        asm.auipc(RA, 0);
        runtime.jump(HotSpotHostBackend.DEOPT_BLOB_UNPACK);
    }
}
