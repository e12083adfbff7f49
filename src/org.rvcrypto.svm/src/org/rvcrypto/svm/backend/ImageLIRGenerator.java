// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.backend;

import static org.rvcrypto.graal.asm.Abi.*;
import static org.rvcrypto.graal.lir.RISCV64RegisterConfig.HEAP_BASE;
import static org.rvcrypto.graal.lir.RISCV64RegisterConfig.THREAD;

import com.oracle.svm.core.ReservedRegisters;
import com.oracle.svm.core.config.ConfigurationValues;
import com.oracle.svm.core.graal.code.SubstrateLIRGenerator;
import com.oracle.svm.core.graal.lir.VerificationMarkerOp;
import com.oracle.svm.core.graal.meta.SubstrateForeignCallLinkage;
import com.oracle.svm.core.meta.SharedMethod;
import com.oracle.svm.core.thread.RecurringCallbackSupport;
import com.oracle.svm.core.thread.SafepointCheckCounter;
import java.util.stream.IntStream;
import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.core.common.CompressEncoding;
import jdk.graal.compiler.core.common.LIRKind;
import jdk.graal.compiler.core.common.Stride;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.core.common.memory.MemoryExtendKind;
import jdk.graal.compiler.core.common.memory.MemoryOrderMode;
import jdk.graal.compiler.core.common.spi.ForeignCallLinkage;
import jdk.graal.compiler.debug.GraalError;
import jdk.graal.compiler.lir.LIRFrameState;
import jdk.graal.compiler.lir.LabelRef;
import jdk.graal.compiler.lir.Variable;
import jdk.graal.compiler.lir.gen.LIRGenerationResult;
import jdk.graal.compiler.phases.util.Providers;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.Constant;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.Value;
import jdk.vm.ci.riscv64.RISCV64Kind;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.family.array.ArrayRoutines;
import org.rvcrypto.graal.family.array.RISCV64ArrayIntrinsics;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.lir.RISCV64LIRGenerator;
import org.rvcrypto.graal.lir.Unsupported;
import org.rvcrypto.svm.kernels.KernelStub;
import org.rvcrypto.svm.kernels.KernelStubs;

/**
 * The part of LIR generation that follows SubstrateVM's conventions. A compressed reference is a 64-bit distance from the heap base, and
 * null is no exception: uncompressed, it is the heap base itself.
 */
final class ImageLIRGenerator extends RISCV64LIRGenerator implements SubstrateLIRGenerator, RISCV64ArrayIntrinsics {
    private final KernelStubs stubs;

    ImageLIRGenerator(CpuTarget cpu, KernelStubs stubs, Providers providers, LIRGenerationResult result) {
        super(cpu, RISCV64Kind.QWORD, null, providers, result);
        this.stubs = stubs;
    }

    @Override
    public boolean canInlineConstant(Constant constant) {
        return !JavaConstant.NULL_POINTER.equals(constant) && super.canInlineConstant(constant);
    }

    @Override
    public Value emitConstant(LIRKind kind, Constant constant) {
        return JavaConstant.NULL_POINTER.equals(constant) ? HEAP_BASE.asValue(kind) : super.emitConstant(kind, constant);
    }

    @Override
    public Value emitCompress(Value pointer, CompressEncoding encoding, boolean nonNull) {
        return compute("COMPRESS", getLIRKindTool().getNarrowOopKind(), (asm, result, in) -> asm.emit(RegisterOp.SUB, result, in[0], HEAP_BASE),
                pointer);
    }

    @Override
    public Value emitUncompress(Value pointer, CompressEncoding encoding, boolean nonNull) {
        return compute("UNCOMPRESS", getLIRKindTool().getObjectKind(), (asm, result, in) -> asm.emit(RegisterOp.ADD, result, in[0], HEAP_BASE),
                pointer);
    }

    @Override
    public void emitConvertNullToZero(AllocatableValue result, AllocatableValue value) {
        emitReplacing(result, value, HEAP_BASE, ZERO);
    }

    @Override
    public void emitConvertZeroToNull(AllocatableValue result, Value value) {
        emitReplacing(result, value, ZERO, HEAP_BASE);
    }

    private void emitReplacing(AllocatableValue result, Value value, Register special, Register replacement) {
        emitMove(result, compute("REPLACE", result.getValueKind(), (asm, copy, in) -> {
            Label other = new Label();
            asm.mv(copy, in[0]);
            asm.branch(BranchOp.BNE, copy, special, other);
            asm.mv(copy, replacement);
            asm.bind(other);
        }, value));
    }

    /** A safepoint is wanted once the thread's counter is not positive. Recurring callbacks have each check count down. */
    void emitSafepointBranch(LabelRef slowPath, LabelRef otherwise, double probability) {
        LIRKind kind = getValueKind(JavaKind.Int);
        Value counter = addressOf(THREAD.asValue(WORD), SafepointCheckCounter.getThreadLocalOffset());
        Value count = getArithmetic().emitLoad(kind, counter, null, MemoryOrderMode.PLAIN, MemoryExtendKind.DEFAULT);
        if (RecurringCallbackSupport.isEnabled()) {
            count = getArithmetic().emitAdd(count, emitJavaConstant(JavaConstant.INT_MINUS_1), false);
            getArithmetic().emitStore(kind, counter, count, null, MemoryOrderMode.PLAIN);
        }
        emitCompareBranch(kind.getPlatformKind(), count, emitJavaConstant(JavaConstant.INT_0), Condition.LE, false, slowPath, otherwise, probability);
    }

    /** @param address illegal for a direct call */
    void emitCall(ResolvedJavaMethod method, Value address, ImageCallOp.Transition transition, Value result, Value[] arguments, LIRFrameState state) {
        boolean keepsRegisters = method != null && ((SharedMethod) method).hasCalleeSavedRegisters();
        // An exception arrives in a0, even from a callee that keeps all the other registers.
        Value[] temps = keepsRegisters && state != null && state.exceptionEdge != null ? new Value[] {A0.asValue(WORD)} : Value.NO_VALUES;
        append(new ImageCallOp(new ImageCallOp.Callee(method, address, keepsRegisters), transition, result, arguments, temps, state));
    }

    @Override
    protected void emitForeignCallOp(ForeignCallLinkage linkage, Value address, Value result, Value[] arguments, Value[] temps, LIRFrameState state) {
        emitCall(((SubstrateForeignCallLinkage) linkage).getMethod(), Value.ILLEGAL, ImageCallOp.Transition.NONE, result, arguments, state);
    }

    /** Graal asks for this only for a new object of some KiB. */
    @Override
    public void emitZeroMemory(Value address, Value bytes, boolean aligned) {
        if (!aligned) {
            throw Unsupported.feature("clearing memory that is not aligned");
        }
        Value longs = getArithmetic().emitUShr(bytes, emitJavaConstant(JavaConstant.forInt(Stride.S8.log2)));
        emitKernelCall(ArrayRoutines.FILL_LONGS, address, longs, emitJavaConstant(JavaConstant.LONG_0));
    }

    @Override
    public Variable emitKernelCall(Contract routine, Value... arguments) {
        KernelStub stub = stubs.of(routine);
        Class<?> resultType = routine.resultType();
        Value[] places = IntStream.range(0, arguments.length).mapToObj(i -> fixed(ARGUMENTS.get(i), arguments[i])).toArray(Value[]::new);
        Value[] temps = stub.clobbers().stream().map(register -> register.asValue(WORD)).toArray(Value[]::new);
        Value result = resultType == void.class ? Value.ILLEGAL : A0.asValue(WORD);
        append(new ImageCallOp(new ImageCallOp.Callee(stub.in(getMetaAccess()), Value.ILLEGAL, true), ImageCallOp.Transition.NONE, result, places,
                temps, null));
        return resultType == void.class ? null : (Variable) getArithmetic().emitNarrow(emitMove(result), Integer.SIZE);
    }

    @Override
    public void emitReturn(JavaKind kind, Value input) {
        append(new ExitOp("RETURN", (crb, asm, _) -> {
            crb.frameContext.leave(crb);
            asm.ret();
            crb.frameContext.returned(crb);
        }, input == null ? Value.NO_VALUES : new Value[] {fixed(getRegisterConfig().getReturnRegister(kind), input)}));
    }

    /** The way to an exception handler and between continuations. Registers are restored before sp moves, while no signal can spoil them. */
    @Override
    public void emitFarReturn(AllocatableValue result, Value sp, Value ip, boolean fromMethodWithCalleeSavedRegisters) {
        append(new ExitOp("FAR_RETURN", (_, asm, in) -> {
            asm.mv(RA, in[2]);
            asm.mv(T1, in[1]);
            if (fromMethodWithCalleeSavedRegisters) {
                SaveArea.restore(asm, T1, 0, in[0]);
            }
            asm.mv(SP, T1);
            asm.ret();
        }, result, asAllocatable(sp), asAllocatable(ip)));
    }

    /** The trap also keeps the return address of a last call inside its method. */
    @Override
    public void emitDeadEnd() {
        append(new ExitOp("DEAD_END", (_, asm, _) -> asm.ebreak()));
    }

    @Override
    public void emitVerificationMarker(Object marker) {
        append(new VerificationMarkerOp(marker));
    }

    @Override
    public int getArrayLengthOffset() {
        return ConfigurationValues.getObjectLayout().getArrayLengthOffset();
    }

    @Override
    public boolean isReservedRegister(Register register) {
        return ReservedRegisters.singleton().isReservedRegister(register);
    }

    @Override
    public void emitUnwind(Value exception) {
        throw GraalError.shouldNotReachHere("lowering turns an unwind into a call");
    }

    @Override
    public void emitDeoptimize(Value actionAndReason, Value speculation, LIRFrameState state) {
        throw Unsupported.feature("deoptimization in an image");
    }

    @Override
    public void emitInstructionSynchronizationBarrier() {
        throw Unsupported.feature("compiling at run time in an image");
    }

    @Override
    public void emitExitMethodAddressResolution(Value ip) {
        throw Unsupported.feature("calls through a PLT");
    }

    Value fixed(Register register, Value value) {
        AllocatableValue place = register.asValue(value.getValueKind());
        emitMove(place, value);
        return place;
    }
}
