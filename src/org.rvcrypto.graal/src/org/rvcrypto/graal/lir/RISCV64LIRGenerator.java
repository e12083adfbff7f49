// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import java.util.List;
import java.util.function.Consumer;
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
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;

/** The part of LIR generation that no VM has a say in. */
public abstract class RISCV64LIRGenerator extends LIRGenerator {
    protected static final LIRKind WORD = LIRKind.value(RISCV64Kind.QWORD);

    protected RISCV64LIRGenerator(CoreProviders providers, LIRGenerationResult result) {
        super(new RISCV64LIRKindTool(), new RISCV64ArithmeticLIRGenerator(), null, new RISCV64MoveFactory(), providers, result);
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
    public final Variable emitLeafCode(Consumer<RISCV64MacroAssembler> code, List<Register> clobbers, JavaKind resultKind, Value... arguments) {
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
        return new RISCV64AddressValue(base.getValueKind(), asAllocatable(base), Value.ILLEGAL, displacement);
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
        Variable result = newVariable(LIRKind.mergeReferenceInformation(whenTrue, whenFalse));
        append(new RISCV64ControlFlow.SelectOp(result, test, whenTrue, whenFalse));
        return result;
    }

    /** Always compares, so Graal never asks for the two kinds of jump table. */
    @Override
    public final void emitStrategySwitch(JavaConstant[] keys, double[] probabilities, LabelRef[] targets, LabelRef otherwise, AllocatableValue key) {
        emitStrategySwitch(SwitchStrategy.getBestStrategy(probabilities, keys, targets), key, targets, otherwise);
    }

    @Override
    public final void emitStrategySwitch(SwitchStrategy strategy, AllocatableValue key, LabelRef[] targets, LabelRef otherwise) {
        append(new RISCV64ControlFlow.SwitchOp(strategy, key, targets, otherwise));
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
    protected final void emitRangeTableSwitch(int lowKey, LabelRef otherwise, LabelRef[] targets, SwitchStrategy rest, LabelRef[] restTargets,
            AllocatableValue key) {
        throw Unsupported.feature("jump tables");
    }

    @Override
    protected final void emitHashTableSwitch(JavaConstant[] keys, LabelRef otherwise, LabelRef[] targets, AllocatableValue key, Value hash) {
        throw Unsupported.feature("jump tables");
    }

    @Override
    public final void emitOverflowCheckBranch(LabelRef overflow, LabelRef noOverflow, LIRKind kind, double probability) {
        throw Unsupported.feature("exact arithmetic");
    }

    @Override
    public final Variable emitLogicCompareAndSwap(LIRKind kind, Value address, Value expected, Value update, Value whenTrue, Value whenFalse,
            MemoryOrderMode order, BarrierType barrier) {
        throw Unsupported.feature("atomic updates");
    }

    @Override
    public final Value emitValueCompareAndSwap(LIRKind kind, Value address, Value expected, Value update, MemoryOrderMode order, BarrierType barrier) {
        throw Unsupported.feature("atomic updates");
    }

    @Override
    public final Value emitAtomicReadAndAdd(LIRKind kind, Value address, Value delta) {
        throw Unsupported.feature("atomic updates");
    }

    @Override
    public final Value emitAtomicReadAndWrite(LIRKind kind, Value address, Value update, BarrierType barrier) {
        throw Unsupported.feature("atomic updates");
    }

    @Override
    public final Variable emitReverseBytes(Value operand) {
        throw Unsupported.feature("reversing bytes");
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
