// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.nodes;

import jdk.graal.compiler.core.common.spi.ForeignCallDescriptor;
import jdk.graal.compiler.core.common.spi.ForeignCallSignature;
import jdk.graal.compiler.core.common.type.StampFactory;
import jdk.graal.compiler.graph.NodeClass;
import jdk.graal.compiler.graph.NodeInputList;
import jdk.graal.compiler.nodeinfo.InputType;
import jdk.graal.compiler.nodeinfo.NodeCycles;
import jdk.graal.compiler.nodeinfo.NodeInfo;
import jdk.graal.compiler.nodeinfo.NodeSize;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.memory.AbstractMemoryCheckpoint;
import jdk.graal.compiler.nodes.memory.SingleMemoryKill;
import jdk.graal.compiler.nodes.spi.NodeLIRBuilderTool;
import jdk.graal.compiler.replacements.nodes.IntrinsicMethodNodeInterface;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.Value;
import org.graalvm.word.LocationIdentity;
import org.rvcrypto.graal.catalogue.Choice;
import org.rvcrypto.graal.kernel.Routine;
import org.rvcrypto.graal.lir.RISCV64LIRGenerator;

/**
 * One call of a kernel, with the arguments of its {@link Routine}. It becomes a call of the kernel's stub. Inside that stub, and where a call
 * would cost about as much as the work, it becomes the kernel itself.
 */
@NodeInfo(allowedUsageTypes = InputType.Memory, cycles = NodeCycles.CYCLES_UNKNOWN, size = NodeSize.SIZE_16)
public final class KernelNode extends AbstractMemoryCheckpoint implements SingleMemoryKill, IntrinsicMethodNodeInterface {
    public static final NodeClass<KernelNode> TYPE = NodeClass.create(KernelNode.class);

    @Input private NodeInputList<ValueNode> arguments;
    private final Choice choice;

    public KernelNode(Choice choice, ValueNode... arguments) {
        super(TYPE, StampFactory.forKind(JavaKind.fromJavaClass(choice.routine().resultType())));
        this.choice = choice;
        this.arguments = new NodeInputList<>(this, arguments);
    }

    public Routine routine() {
        return choice.routine();
    }

    public static boolean hasStub(Routine routine) {
        return routine != Routine.AES_ENCRYPT_BLOCK && routine != Routine.AES_DECRYPT_BLOCK;
    }

    public static ForeignCallSignature stubSignature(Routine routine) {
        return new ForeignCallSignature("rvcrypto_" + routine.hotSpotName(), routine.resultType(), routine.parameterTypes());
    }

    @Override
    public ForeignCallDescriptor getForeignCallDescriptor() {
        ForeignCallSignature stub = stubSignature(choice.routine());
        return new ForeignCallDescriptor(stub.getName(), stub.getResultType(), stub.getArgumentTypes(),
                ForeignCallDescriptor.CallSideEffect.HAS_SIDE_EFFECT, new LocationIdentity[] {getKilledLocationIdentity()}, false, false);
    }

    @Override
    public ValueNode[] getForeignCallArguments() {
        return arguments.toArray(ValueNode.EMPTY_ARRAY);
    }

    @Override
    public LocationIdentity getKilledLocationIdentity() {
        return LocationIdentity.any();
    }

    @Override
    public void generate(NodeLIRBuilderTool builder) {
        if (hasStub(choice.routine())) {
            IntrinsicMethodNodeInterface.super.generate(builder);
        } else {
            emitIntrinsic(builder);
        }
    }

    @Override
    public void emitIntrinsic(NodeLIRBuilderTool builder) {
        Value[] operands = arguments.stream().map(builder::operand).toArray(Value[]::new);
        RISCV64LIRGenerator gen = (RISCV64LIRGenerator) builder.getLIRGeneratorTool();
        Value result = gen.emitLeafCode(choice::emit, choice.kernel().assemble().clobbers(), getStackKind(), operands);
        if (result != null) {
            builder.setResult(this, result);
        }
    }
}
