// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import static jdk.graal.compiler.lir.LIRInstruction.OperandFlag.REG;
import static org.rvcrypto.graal.asm.Abi.T0;
import static org.rvcrypto.graal.asm.Abi.T1;
import static org.rvcrypto.graal.asm.Abi.T2;
import static org.rvcrypto.graal.asm.Abi.ZERO;
import static org.rvcrypto.graal.lir.RISCV64RegisterConfig.THREAD;

import jdk.graal.compiler.asm.Label;
import jdk.graal.compiler.core.common.type.StampFactory;
import jdk.graal.compiler.core.common.type.TypeReference;
import jdk.graal.compiler.graph.NodeClass;
import jdk.graal.compiler.hotspot.GraalHotSpotVMConfig;
import jdk.graal.compiler.lir.LIRInstructionClass;
import jdk.graal.compiler.lir.Opcode;
import jdk.graal.compiler.lir.Variable;
import jdk.graal.compiler.lir.asm.CompilationResultBuilder;
import jdk.graal.compiler.lir.gen.LIRGeneratorTool;
import jdk.graal.compiler.nodeinfo.NodeCycles;
import jdk.graal.compiler.nodeinfo.NodeInfo;
import jdk.graal.compiler.nodeinfo.NodeSize;
import jdk.graal.compiler.nodes.FixedWithNextNode;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.spi.LIRLowerable;
import jdk.graal.compiler.nodes.spi.NodeLIRBuilderTool;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.hotspot.HotSpotConstant;
import jdk.vm.ci.hotspot.HotSpotResolvedObjectType;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.rvcrypto.graal.asm.BranchOp;
import org.rvcrypto.graal.asm.ImmediateOp;
import org.rvcrypto.graal.asm.MemoryOp;
import org.rvcrypto.graal.asm.RISCV64Assembler;
import org.rvcrypto.graal.asm.RISCV64MacroAssembler;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.lir.RISCV64LIRInstruction;
import org.rvcrypto.graal.lir.RISCV64Move;
import org.rvcrypto.graal.runtime.loader.VmValue;

/**
 * A new instance or array of primitives from the thread's own buffer, or null if that has no room. Graal's allocation would bake the thread's
 * offsets in, and call a stub of Graal's. A root leaves the rare refill to the interpreter instead, and the initialisation of a class too.
 */
@NodeInfo(cycles = NodeCycles.CYCLES_8, size = NodeSize.SIZE_16)
public final class LocalObjectNode extends FixedWithNextNode implements LIRLowerable {
    public static final NodeClass<LocalObjectNode> TYPE = NodeClass.create(LocalObjectNode.class);

    @Input private ValueNode length;
    private final HotSpotResolvedObjectType type;

    /** @param length means nothing for an instance */
    public LocalObjectNode(ResolvedJavaType type, ValueNode length) {
        super(TYPE, StampFactory.object(TypeReference.createExactTrusted(type)));
        this.type = (HotSpotResolvedObjectType) type;
        this.length = length;
    }

    @Override
    public void generate(NodeLIRBuilderTool builder) {
        LIRGeneratorTool gen = builder.getLIRGeneratorTool();
        Variable object = gen.newVariable(gen.getLIRKind(stamp));
        gen.append(new AllocateOp(object, gen.asAllocatable(builder.operand(length)), type));
        builder.setResult(this, object);
    }

    @Opcode("LOCAL_OBJECT")
    private static final class AllocateOp extends RISCV64LIRInstruction {
        private static final LIRInstructionClass<AllocateOp> OP_TYPE = LIRInstructionClass.create(AllocateOp.class);

        @Def(REG) private AllocatableValue result;
        @Alive(REG) private AllocatableValue length;
        private final HotSpotResolvedObjectType type;

        AllocateOp(AllocatableValue result, AllocatableValue length, HotSpotResolvedObjectType type) {
            super(OP_TYPE);
            this.result = result;
            this.length = length;
            this.type = type;
        }

        @Override
        protected void emitCode(CompilationResultBuilder crb, RISCV64MacroAssembler asm) {
            RuntimeSequences runtime = RISCV64HotSpotFrame.of(crb).runtime();
            ProcessNumbers numbers = runtime.numbers();
            Register object = register(result);
            Label full = new Label();
            if (type.isArray()) {
                measureArray(runtime, full);
            } else {
                measureInstance(runtime, full);
            }
            numbers.load(MemoryOp.LD, object, THREAD, VmValue.TLAB_TOP);
            numbers.load(MemoryOp.LD, T2, THREAD, VmValue.TLAB_END);
            asm.emit(RegisterOp.ADD, T1, object, T1);
            asm.branch(BranchOp.BLTU, T2, T1, full);
            numbers.store(MemoryOp.SD, T1, THREAD, VmValue.TLAB_TOP);
            Label clear = asm.here();
            asm.add(T1, T1, -Long.BYTES);
            asm.emit(MemoryOp.SD, ZERO, T1, 0);
            asm.branch(BranchOp.BNE, T1, object, clear);
            writeHeader(runtime, object);
            asm.fence(RISCV64Assembler.FENCE_WRITE, RISCV64Assembler.FENCE_WRITE);
            Label done = asm.here();
            RISCV64HotSpotFrame.of(crb).outOfLine(full, () -> {
                asm.mv(object, ZERO);
                asm.jmp(done);
            });
        }

        /** Leaves the size in t1, as does the next. */
        private void measureArray(RuntimeSequences runtime, Label refused) {
            RISCV64MacroAssembler asm = runtime.asm();
            JavaKind elements = type.getComponentType().getJavaKind();
            asm.branch(BranchOp.BLT, register(length), ZERO, refused);
            asm.emit(ImmediateOp.SLLI, T1, register(length), Integer.SIZE);
            asm.emit(ImmediateOp.SRLI, T1, T1, Integer.SIZE - Integer.numberOfTrailingZeros(elements.getByteCount()));
            runtime.numbers().compute(ImmediateOp.ADDI, T1, T1, VmValue.OBJECT_ALIGNMENT,
                    runtime.crb().getMetaAccess().getArrayBaseOffset(elements) - 1);
            runtime.numbers().compute(ImmediateOp.ANDI, T1, T1, VmValue.NEGATED_OBJECT_ALIGNMENT, 0);
        }

        /** The class itself gives the size. Its lowest bit is set if only the VM may allocate. */
        private void measureInstance(RuntimeSequences runtime, Label refused) {
            RISCV64MacroAssembler asm = runtime.asm();
            RISCV64Move.loadConstant(runtime.crb(), asm, T2, type.klass(), Long.BYTES);
            runtime.numbers().load(MemoryOp.LBU, T1, T2, VmValue.CLASS_STATE);
            runtime.numbers().compute(ImmediateOp.XORI, T1, T1, VmValue.INITIALISED, 0);
            asm.branch(BranchOp.BNE, T1, ZERO, refused);
            runtime.numbers().load(MemoryOp.LW, T1, T2, VmValue.INSTANCE_SIZE);
            asm.emit(ImmediateOp.ANDI, T2, T1, 1);
            asm.branch(BranchOp.BNE, T2, ZERO, refused);
        }

        private void writeHeader(RuntimeSequences runtime, Register object) {
            RISCV64MacroAssembler asm = runtime.asm();
            GraalHotSpotVMConfig config = runtime.config();
            RISCV64Move.loadConstant(runtime.crb(), asm, T0, ((HotSpotConstant) type.klass()).compress(), Integer.BYTES);
            if (config.useCompactObjectHeaders) {
                asm.emit(ImmediateOp.SLLI, T0, T0, config.markWordKlassShift);
                asm.emit(ImmediateOp.ORI, T0, T0, config.unlockedValue);
            } else {
                asm.emit(MemoryOp.SW, T0, object, config.hubOffset);
                asm.li(T0, config.unlockedValue);
            }
            asm.emit(MemoryOp.SD, T0, object, config.markOffset);
            if (type.isArray()) {
                asm.emit(MemoryOp.SW, register(length), object, config.arrayLengthOffsetInBytes);
            }
        }
    }
}
