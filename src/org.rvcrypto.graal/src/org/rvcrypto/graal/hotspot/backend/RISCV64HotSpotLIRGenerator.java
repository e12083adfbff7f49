// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.hotspot.backend.RISCV64HotSpotRegisterConfig.*;

import jdk.graal.compiler.core.common.CompressEncoding;
import jdk.graal.compiler.core.common.LIRKind;
import jdk.graal.compiler.core.common.spi.ForeignCallLinkage;
import jdk.graal.compiler.debug.GraalError;
import jdk.graal.compiler.hotspot.GraalHotSpotVMConfig;
import jdk.graal.compiler.hotspot.HotSpotBackend;
import jdk.graal.compiler.hotspot.HotSpotDebugInfoBuilder;
import jdk.graal.compiler.hotspot.HotSpotForeignCallLinkage;
import jdk.graal.compiler.hotspot.HotSpotHostBackend;
import jdk.graal.compiler.hotspot.HotSpotLIRGenerationResult;
import jdk.graal.compiler.hotspot.HotSpotLIRGenerator;
import jdk.graal.compiler.hotspot.HotSpotLockStack;
import jdk.graal.compiler.hotspot.meta.HotSpotProviders;
import jdk.graal.compiler.lir.LIRFrameState;
import jdk.graal.compiler.lir.Variable;
import jdk.graal.compiler.lir.VirtualStackSlot;
import jdk.graal.compiler.lir.framemap.FrameMap;
import jdk.graal.compiler.lir.framemap.FrameMapBuilderTool;
import jdk.graal.compiler.lir.gen.LIRGenerationResult;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.spi.NodeValueMap;
import jdk.vm.ci.code.CallingConvention;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.code.ValueUtil;
import jdk.vm.ci.code.site.InfopointReason;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.DeoptimizationAction;
import jdk.vm.ci.meta.DeoptimizationReason;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.SpeculationLog;
import jdk.vm.ci.meta.Value;
import jdk.vm.ci.riscv64.RISCV64Kind;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.family.array.RISCV64ArrayIntrinsics;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.lir.RISCV64LIRGenerator;
import org.rvcrypto.graal.runtime.loader.VmValue;

/** The part of LIR generation that follows HotSpot's conventions. */
final class RISCV64HotSpotLIRGenerator extends RISCV64LIRGenerator implements HotSpotLIRGenerator, RISCV64ArrayIntrinsics {
    private final CompilationTarget compilingFor;
    private final GraalHotSpotVMConfig config;
    private HotSpotDebugInfoBuilder debugInfo;
    private boolean osr;

    RISCV64HotSpotLIRGenerator(CpuTarget cpu, CompilationTarget compilingFor, HotSpotProviders providers, GraalHotSpotVMConfig config,
            LIRGenerationResult result) {
        super(cpu, config.useG1GC() ? new G1Barriers() : null, providers, result);
        this.compilingFor = compilingFor;
        this.config = config;
    }

    HotSpotDebugInfoBuilder newDebugInfoBuilder(StructuredGraph graph, NodeValueMap values) {
        osr = graph.isOSR();
        debugInfo = new HotSpotDebugInfoBuilder(values, new HotSpotLockStack(getResult().getFrameMapBuilder(), WORD), this);
        return debugInfo;
    }

    @Override
    public HotSpotProviders getProviders() {
        return (HotSpotProviders) super.getProviders();
    }

    @Override
    public HotSpotLIRGenerationResult getResult() {
        return (HotSpotLIRGenerationResult) super.getResult();
    }

    @Override
    public boolean needOnlyOopMaps() {
        return getResult().getStub() != null;
    }

    @Override
    public VirtualStackSlot getLockSlot(int depth) {
        return debugInfo.lockStack().makeLockSlot(depth);
    }

    @Override
    public int getArrayLengthOffset() {
        return config.arrayLengthOffsetInBytes;
    }

    @Override
    public boolean isReservedRegister(Register register) {
        return getProviders().getRegisters().isReservedRegister(register);
    }

    @Override
    public void beforeRegisterAllocation() {
        HotSpotLIRGenerationResult result = getResult();
        if (result.getStub() == null) {
            FrameMap frame = ((FrameMapBuilderTool) result.getFrameMapBuilder()).getFrameMap();
            // See StaleCodeCheck for the second word.
            result.setDeoptimizationRescueSlot(frame.allocateStackMemory((osr ? 2 : 1) * Long.BYTES, Long.BYTES));
            result.setMaxInterpreterFrameSize(debugInfo.maxInterpreterFrameSize());
        }
    }

    /** No register is saved here: what the callee destroys counts as destroyed by a stub that calls it. */
    @Override
    protected void emitForeignCallOp(ForeignCallLinkage linkage, Value address, Value result, Value[] arguments, Value[] temps, LIRFrameState state) {
        append(new RISCV64HotSpotCall.ForeignCallOp((HotSpotForeignCallLinkage) linkage, result, arguments, temps, state));
    }

    @Override
    public Variable emitKernelCall(Contract routine, Value... arguments) {
        return emitLeafCode((crb, asm) -> {
            RISCV64HotSpotFrame.of(crb).runtime().numbers().loadKernel(T1, routine);
            asm.jalr(RA, T1, 0);
        }, compilingFor.kernels().clobbers(routine), JavaKind.fromJavaClass(routine.resultType()), arguments);
    }

    /** While the thread is marked, a fault in the kernel resumes in the guard, and leaves an InternalError for the next safepoint. */
    @Override
    public Variable emitKernelCallOffHeap(Contract routine, Value... arguments) {
        // This gives the compilation up if the routine has no kernel.
        compilingFor.kernels().clobbers(routine);
        return emitLeafCode((crb, asm) -> {
            ProcessNumbers numbers = RISCV64HotSpotFrame.of(crb).runtime().numbers();
            asm.li(T0, 1);
            numbers.store(MemoryOp.SB, T0, THREAD, VmValue.DOING_UNSAFE_ACCESS);
            numbers.loadKernel(T1, routine);
            numbers.loadGuard(T0);
            asm.jalr(RA, T0, 0);
            numbers.store(MemoryOp.SB, ZERO, THREAD, VmValue.DOING_UNSAFE_ACCESS);
        }, Kernel.USABLE, JavaKind.fromJavaClass(routine.resultType()), arguments);
    }

    /** There is no poll here: see {@link EntryPollPhase}. */
    @Override
    public void emitReturn(JavaKind kind, Value input) {
        Value[] result = input == null ? Value.NO_VALUES : new Value[] {fixed(resultOperandFor(kind, input.getValueKind()), input)};
        boolean reservedStack = getResult().requiresReservedStackAccessCheck();
        append(new RISCV64HotSpotRuntimeOp.Exit("RETURN", null, (runtime, _) -> {
            RISCV64HotSpotFrame frame = RISCV64HotSpotFrame.of(runtime.crb());
            if (reservedStack) {
                frame.emitReservedStackCheck();
            }
            frame.leave(runtime.crb());
            runtime.asm().ret();
        }, result));
    }

    @Override
    public void emitUnwind(Value exception) {
        CallingConvention stub = getForeignCalls().lookupForeignCall(HotSpotBackend.UNWIND_EXCEPTION_TO_CALLER).getOutgoingCallingConvention();
        emitLeaving("UNWIND", (runtime, _) -> {
            runtime.asm().mv(ValueUtil.asRegister(stub.getArgument(1)), RA);
            runtime.jump(HotSpotBackend.UNWIND_EXCEPTION_TO_CALLER);
        }, fixed(stub.getArgument(0), exception));
    }

    void emitJumpToHandlerInCaller(Value handler, Value exception, Value pc) {
        emitLeaving("JUMP_TO_HANDLER", (runtime, in) -> runtime.asm().jalr(ZERO, in[0], 0), asAllocatable(handler),
                fixed(EXCEPTION.asValue(exception.getValueKind()), exception), fixed(EXCEPTION_PC.asValue(WORD), pc));
    }

    void emitPatchReturnAddress(Value address) {
        append(new RISCV64HotSpotRuntimeOp("PATCH_RETURN", null,
                (runtime, in) -> runtime.asm().access(MemoryOp.SD, in[0], SP, runtime.crb().frameMap.totalFrameSize() - 8), asAllocatable(address)));
    }

    /** A load from the thread's polling page, which traps while a safepoint is wanted. HotSpot resumes four bytes on. */
    void emitPoll(LIRFrameState state) {
        append(new RISCV64HotSpotRuntimeOp("POLL", state, (runtime, _) -> {
            runtime.numbers().load(MemoryOp.LD, T1, THREAD, VmValue.POLLING_PAGE);
            runtime.crb().recordInfopoint(runtime.asm().position(), state, InfopointReason.SAFEPOINT);
            runtime.asm().emit(MemoryOp.LWU, ZERO, T1, 0);
        }));
    }

    @Override
    public void emitDeoptimize(Value actionAndReason, Value speculation, LIRFrameState state) {
        append(new RISCV64HotSpotRuntimeOp.Exit("DEOPTIMIZE", state, (runtime, in) -> runtime.deoptimize(in[0], in[1], state),
                asAllocatable(actionAndReason), asAllocatable(speculation)));
    }

    @Override
    public void emitDeoptimizeCaller(DeoptimizationAction action, DeoptimizationReason reason) {
        emitLeaving("DEOPTIMIZE_CALLER", (runtime, in) -> {
            runtime.requestDeoptimization(in[0], in[1]);
            runtime.jump(HotSpotHostBackend.DEOPT_BLOB_UNCOMMON_TRAP);
        }, asAllocatable(emitJavaConstant(getMetaAccess().encodeDeoptActionAndReason(action, reason, 0))),
                asAllocatable(emitJavaConstant(getMetaAccess().encodeSpeculation(SpeculationLog.NO_SPECULATION))));
    }

    @Override
    public void emitDeoptimizeWithExceptionInCaller(Value exception) {
        emitLeaving("THROW_IN_CALLER", (runtime, in) -> runtime.deoptimizeAndThrow(in[0], RA), asAllocatable(exception));
    }

    @Override
    public void emitNullCheck(Value address, LIRFrameState state) {
        // Uncompressed as if it were not null, a null lands on the heap base, which traps as well.
        boolean compressed = address.getPlatformKind() == RISCV64Kind.DWORD;
        super.emitNullCheck(compressed ? emitUncompress(address, config.getOopEncoding(), true) : address, state);
    }

    @Override
    public Value emitCompress(Value pointer, CompressEncoding encoding, boolean nonNull) {
        GraalError.guarantee(!compilingFor.isPrepared(), "a root compresses a pointer");
        boolean object = !LIRKind.isValue(pointer);
        LIRKind kind = object ? getLIRKindTool().getNarrowOopKind() : getLIRKindTool().getNarrowPointerKind();
        return compute("COMPRESS", kind, object
                ? (asm, result, in) -> CompressedPointers.compressObject(asm, result, in[0], encoding, nonNull)
                : (asm, result, in) -> CompressedPointers.compressClass(asm, result, in[0], encoding, nonNull), pointer);
    }

    @Override
    public Value emitUncompress(Value pointer, CompressEncoding encoding, boolean nonNull) {
        boolean object = !LIRKind.isValue(pointer);
        if (compilingFor.isPrepared()) {
            return emitPreparedUncompress(pointer, object, nonNull);
        }
        return compute("UNCOMPRESS", object ? getLIRKindTool().getObjectKind() : WORD, object
                ? (asm, result, in) -> CompressedPointers.uncompressObject(asm, result, in[0], encoding, nonNull)
                : (asm, result, in) -> CompressedPointers.uncompressClass(asm, result, in[0], encoding, nonNull), pointer);
    }

    private Value emitPreparedUncompress(Value pointer, boolean object, boolean nonNull) {
        GraalError.guarantee(object || nonNull, "a root uncompresses a class that may be null");
        Variable wide = newVariable(object ? getLIRKindTool().getObjectKind() : WORD);
        append(new RISCV64HotSpotValueOp("UNCOMPRESS", wide, asAllocatable(pointer), (runtime, result, narrow) -> {
            if (object) {
                PreparedPointers.uncompressObject(runtime, result, narrow, nonNull);
            } else {
                runtime.asm().zeroExtend(result, narrow, Integer.SIZE);
                PreparedPointers.uncompressClass(runtime, result, result);
            }
        }));
        return wide;
    }

    /** Ends the block with code that runs once the frame is gone. */
    private void emitLeaving(String name, RISCV64HotSpotRuntimeOp.Body body, Value... inputs) {
        append(new RISCV64HotSpotRuntimeOp.Exit(name, null, (runtime, in) -> {
            runtime.crb().frameContext.leave(runtime.crb());
            body.emit(runtime, in);
        }, inputs));
    }

    private Value fixed(AllocatableValue place, Value value) {
        emitMove(place, value);
        return place;
    }
}
