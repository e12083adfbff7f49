// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import jdk.graal.compiler.core.common.LIRKind;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.core.common.memory.BarrierType;
import jdk.graal.compiler.core.common.memory.MemoryOrderMode;
import jdk.graal.compiler.lir.ConstantValue;
import jdk.graal.compiler.lir.LIRFrameState;
import jdk.graal.compiler.lir.LIRInstruction;
import jdk.graal.compiler.lir.LabelRef;
import jdk.graal.compiler.lir.StandardOp;
import jdk.graal.compiler.lir.SwitchStrategy;
import jdk.graal.compiler.lir.Variable;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.graal.compiler.lir.gen.BarrierSetLIRGeneratorTool;
import jdk.graal.compiler.lir.gen.LIRGenerationResult;
import jdk.graal.compiler.lir.gen.LIRGenerator;
import jdk.graal.compiler.nodes.spi.CoreProviders;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.code.RegisterValue;
import jdk.vm.ci.code.StackSlot;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.PlatformKind;
import jdk.vm.ci.meta.Value;
import jdk.vm.ci.meta.ValueKind;
import jdk.vm.ci.riscv64.RISCV64Kind;
import org.rvcrypto.graal.asm.Abi;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.asm.UnaryOp;
import org.rvcrypto.graal.runtime.isa.Extension;

/** The part of LIR generation that no VM has a say in. */
public abstract class RISCV64LIRGenerator extends LIRGenerator {
    protected static final LIRKind WORD = LIRKind.value(RISCV64Kind.QWORD);

    private final CpuTarget cpu;

    /** The barriers are null where the collector needs none that are LIR ops. */
    protected RISCV64LIRGenerator(CpuTarget cpu, BarrierSetLIRGeneratorTool barriers, CoreProviders providers, LIRGenerationResult result) {
        this(cpu, RISCV64Kind.DWORD, barriers, providers, result);
    }

    protected RISCV64LIRGenerator(CpuTarget cpu, RISCV64Kind compressedReference, BarrierSetLIRGeneratorTool barriers, CoreProviders providers,
            LIRGenerationResult result) {
        super(new RISCV64LIRKindTool(compressedReference), new RISCV64ArithmeticLIRGenerator(), barriers, new RISCV64MoveFactory(), providers,
                result);
        this.cpu = cpu;
    }

    public final boolean has(Extension extension) {
        return cpu.has(extension);
    }

    /** Appends a {@link ComputeOp}. */
    public final Variable compute(String name, ValueKind<?> kind, ComputeOp.Body body, Value... inputs) {
        Value[] operands = new Value[inputs.length];
        for (int i = 0; i < inputs.length; i++) {
            operands[i] = registerOrZero(inputs[i]);
        }
        Variable result = newVariable(kind);
        append(new ComputeOp(name, result, operands, body));
        return result;
    }

    /** Appends a {@link LeafCodeOp}. Returns null if the code has no result. */
    public final Variable emitLeafCode(BiConsumer<CompilationResultBuilder, RISCV64MacroAssembler> code, List<Register> clobbers,
            JavaKind resultKind, Value... arguments) {
        Value[] fixed = new Value[arguments.length];
        for (int i = 0; i < arguments.length; i++) {
            RegisterValue place = Abi.ARGUMENTS.get(i).asValue(arguments[i].getValueKind());
            emitMove(place, arguments[i]);
            fixed[i] = place;
        }
        Value result = resultKind == JavaKind.Void ? Value.ILLEGAL : Abi.A0.asValue(getValueKind(resultKind));
        append(new LeafCodeOp(result, fixed, clobbers.stream().map(register -> register.asValue(WORD)).toArray(Value[]::new), code));
        return resultKind == JavaKind.Void ? null : emitMove(result);
    }

    /** Leaves an integer zero or a null as it is, for the zero register to supply. */
    final Value registerOrZero(Value value) {
        boolean zero = value instanceof ConstantValue constant && constant.getConstant().isDefaultForKind()
                && ((RISCV64Kind) value.getPlatformKind()).isInteger();
        return zero ? value : asAllocatable(value);
    }

    final RISCV64AddressValue asAddress(Value address) {
        return address instanceof RISCV64AddressValue known ? known : addressOf(address, 0);
    }

    protected final RISCV64AddressValue addressOf(Value base, int displacement) {
        return new RISCV64AddressValue(base.getValueKind(), asAllocatable(base), Value.ILLEGAL, RegisterOp.ADD, displacement);
    }

    @Override
    public final <K extends ValueKind<K>> K toRegisterKind(K kind) {
        return kind.getPlatformKind().getSizeInBytes() < Integer.BYTES ? kind.changeType(RISCV64Kind.DWORD) : kind;
    }

    @Override
    public final Variable emitAddress(AllocatableValue stackSlot) {
        Variable result = newVariable(WORD);
        append(new RISCV64Move.AddressOp(result, stackSlot));
        return result;
    }

    @Override
    public void emitNullCheck(Value address, LIRFrameState state) {
        append(new RISCV64Memory.LoadOp(MemoryOp.LB, Value.ILLEGAL, asAddress(address), state, MemoryOrderMode.PLAIN));
    }

    @Override
    public final void emitMembar(int barriers) {
        if (barriers != 0) {
            append(new RISCV64Memory.FenceOp(barriers));
        }
    }

    @Override
    public final void emitJump(LabelRef label) {
        append(new StandardOp.JumpOp(label));
    }

    @Override
    public final void emitCompareBranch(PlatformKind kind, Value left, Value right, Condition condition, boolean unorderedIsTrue, LabelRef whenTrue,
            LabelRef whenFalse, double probability) {
        RISCV64ControlFlow.Test test = new RISCV64Comparisons(this).compare(kind, left, right, condition, unorderedIsTrue);
        append(new RISCV64ControlFlow.CompareBranchOp(test, whenTrue, whenFalse, probability));
    }

    @Override
    public final void emitIntegerTestBranch(Value left, Value right, LabelRef whenTrue, LabelRef whenFalse, double probability) {
        append(new RISCV64ControlFlow.CompareBranchOp(new RISCV64Comparisons(this).disjoint(left, right), whenTrue, whenFalse, probability));
    }

    @Override
    public final Variable emitConditionalMove(PlatformKind kind, Value left, Value right, Condition condition, boolean unorderedIsTrue,
            Value whenTrue, Value whenFalse) {
        return select(new RISCV64Comparisons(this).compare(kind, left, right, condition, unorderedIsTrue), whenTrue, whenFalse);
    }

    @Override
    public final Variable emitIntegerTestMove(Value left, Value right, Value whenTrue, Value whenFalse) {
        return select(new RISCV64Comparisons(this).disjoint(left, right), whenTrue, whenFalse);
    }

    private Variable select(RISCV64ControlFlow.Test test, Value whenTrue, Value whenFalse) {
        return new RISCV64Selects(this).select(test, whenTrue, whenFalse);
    }

    @Override
    public final void emitOverflowCheckBranch(LabelRef overflow, LabelRef noOverflow, LIRKind kind, double probability) {
        RISCV64ControlFlow.Test test = ((RISCV64ArithmeticLIRGenerator) getArithmetic()).overflowOfLastOperation();
        append(new RISCV64ControlFlow.CompareBranchOp(test, overflow, noOverflow, probability));
    }

    @Override
    public final void emitStrategySwitch(SwitchStrategy strategy, AllocatableValue key, LabelRef[] targets, LabelRef otherwise) {
        append(new RISCV64SwitchOp(key, null, null, new RISCV64SwitchOp.Comparisons(strategy, targets), otherwise));
    }

    @Override
    protected final void emitRangeTableSwitch(int lowKey, LabelRef otherwise, LabelRef[] targets, SwitchStrategy rest, LabelRef[] restTargets,
            AllocatableValue key) {
        Value index = lowKey == 0 ? key : getArithmetic().emitAdd(key, emitJavaConstant(JavaConstant.forInt(-lowKey)), false);
        append(new RISCV64SwitchOp(key, asAllocatable(index), new RISCV64SwitchOp.Table(targets, null),
                rest == null ? null : new RISCV64SwitchOp.Comparisons(rest, restTargets), otherwise));
    }

    @Override
    protected final void emitHashTableSwitch(JavaConstant[] keys, LabelRef otherwise, LabelRef[] targets, AllocatableValue key, Value hash) {
        int[] numbers = Stream.of(keys).mapToInt(JavaConstant::asInt).toArray();
        append(new RISCV64SwitchOp(key, asAllocatable(hash), new RISCV64SwitchOp.Table(targets, numbers), null, otherwise));
    }

    @Override
    public final Variable emitLogicCompareAndSwap(LIRKind kind, Value address, Value expected, Value update, Value whenTrue, Value whenFalse,
            MemoryOrderMode order, BarrierType barrier) {
        Value wanted = bitsOf(expected);
        Value found = emitValueCompareAndSwap(bitsKind(kind), address, wanted, bitsOf(update), order, barrier);
        return emitConditionalMove(bitsKind(kind).getPlatformKind(), found, wanted, Condition.EQ, false, whenTrue, whenFalse);
    }

    @Override
    public final Value emitValueCompareAndSwap(LIRKind kind, Value address, Value expected, Value update, MemoryOrderMode order,
            BarrierType barrier) {
        LIRKind bits = bitsKind(kind);
        Value found = RISCV64AtomicOp.append(this, RISCV64AtomicOp.Update.COMPARE_AND_SWAP, bits, address, bitsOf(expected), bitsOf(update), order);
        return bits == kind ? found : getArithmetic().emitReinterpret(kind, found);
    }

    @Override
    public final Value emitAtomicReadAndAdd(LIRKind kind, Value address, Value delta) {
        return RISCV64AtomicOp.append(this, RISCV64AtomicOp.Update.ADD, kind, address, null, delta, MemoryOrderMode.VOLATILE);
    }

    @Override
    public final Value emitAtomicReadAndWrite(LIRKind kind, Value address, Value update, BarrierType barrier) {
        return RISCV64AtomicOp.append(this, RISCV64AtomicOp.Update.SWAP, kind, address, null, update, MemoryOrderMode.VOLATILE);
    }

    private Value bitsOf(Value value) {
        LIRKind kind = value.getValueKind(LIRKind.class);
        return bitsKind(kind) == kind ? value : getArithmetic().emitReinterpret(bitsKind(kind), value);
    }

    /** The integer kind of the same size for a floating-point one, and any other kind itself. */
    private LIRKind bitsKind(LIRKind kind) {
        RISCV64Kind machine = (RISCV64Kind) kind.getPlatformKind();
        return machine.isFP() ? getLIRKindTool().getIntegerKind(machine.getSizeInBytes() * Byte.SIZE) : kind;
    }

    /** Needs Zbb, without which no plugin asks for it. */
    @Override
    public final Variable emitReverseBytes(Value operand) {
        boolean wide = operand.getPlatformKind() == RISCV64Kind.QWORD;
        return compute("REV8", LIRKind.combine(operand), (asm, result, in) -> {
            asm.emit(UnaryOp.REV8, result, in[0]);
            if (!wide) {
                asm.emit(ImmediateOp.SRAI, result, result, Integer.SIZE);
            }
        }, operand);
    }

    @Override
    public void emitZeroMemory(Value address, Value length, boolean aligned) {
        if (!aligned) {
            throw Unsupported.feature("clearing memory that is not aligned");
        }
        append(new RISCV64ZeroMemoryOp(asAllocatable(address), asAllocatable(length)));
    }

    /** A hint, which RV64GC cannot give. */
    @Override
    public final void emitPrefetchAllocate(Value address) {
    }

    /** A hint, which RV64GC cannot give. */
    @Override
    public final void emitPause() {
    }

    @Override
    public final void emitSpeculationFence() {
        throw Unsupported.feature("speculation fences");
    }

    @Override
    public final void emitCacheWriteback(Value address) {
        throw Unsupported.feature("cache write-back");
    }

    @Override
    public final void emitCacheWritebackSync(boolean before) {
        throw Unsupported.feature("cache write-back");
    }

    @Override
    public final void emitOpMaskTestBranch(Value left, boolean negateLeft, Value right, LabelRef whenTrue, LabelRef whenFalse, double probability) {
        throw Unsupported.feature("mask registers");
    }

    @Override
    public final void emitOpMaskOrTestBranch(Value left, Value right, boolean allZeros, LabelRef whenTrue, LabelRef whenFalse, double probability) {
        throw Unsupported.feature("mask registers");
    }

    @Override
    public final Variable emitOpMaskTestMove(Value left, boolean negateLeft, Value right, Value whenTrue, Value whenFalse) {
        throw Unsupported.feature("mask registers");
    }

    @Override
    public final Variable emitOpMaskOrTestMove(Value left, Value right, boolean allZeros, Value whenTrue, Value whenFalse) {
        throw Unsupported.feature("mask registers");
    }

    @Override
    protected final JavaConstant zapValueForKind(PlatformKind kind) {
        throw Unsupported.feature("zapping");
    }

    @Override
    public final LIRInstruction createZapRegisters(Register[] registers, JavaConstant[] values) {
        throw Unsupported.feature("zapping");
    }

    @Override
    public final LIRInstruction createZapArgumentSpace(StackSlot[] slots, JavaConstant[] values) {
        throw Unsupported.feature("zapping");
    }
}
