// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.util.stream.Stream;
import jdk.graal.compiler.core.common.type.StampFactory;
import jdk.graal.compiler.debug.GraalError;
import jdk.graal.compiler.graph.NodeClass;
import jdk.graal.compiler.graph.NodeInputList;
import jdk.graal.compiler.nodeinfo.InputType;
import jdk.graal.compiler.nodeinfo.NodeCycles;
import jdk.graal.compiler.nodeinfo.NodeInfo;
import jdk.graal.compiler.nodeinfo.NodeSize;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.memory.AbstractMemoryCheckpoint;
import jdk.graal.compiler.nodes.memory.SingleMemoryKill;
import jdk.graal.compiler.nodes.spi.LIRLowerable;
import jdk.graal.compiler.nodes.spi.NodeLIRBuilderTool;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.Value;
import org.graalvm.word.LocationIdentity;
import org.rvcrypto.graal.kernel.Contract;

/** One call of the kernel that serves a routine, with the arguments of its contract. */
@NodeInfo(allowedUsageTypes = InputType.Memory, cycles = NodeCycles.CYCLES_UNKNOWN, size = NodeSize.SIZE_16)
public final class KernelNode extends AbstractMemoryCheckpoint implements SingleMemoryKill, LIRLowerable {
    public static final NodeClass<KernelNode> TYPE = NodeClass.create(KernelNode.class);

    @Input private NodeInputList<ValueNode> arguments;
    private final Contract routine;
    private final boolean mayLeaveHeap;

    /** @param mayLeaveHeap whether an argument may point into a direct buffer */
    public KernelNode(Contract routine, boolean mayLeaveHeap, ValueNode... arguments) {
        super(TYPE, StampFactory.forKind(JavaKind.fromJavaClass(routine.resultType())));
        GraalError.guarantee(Stream.of(arguments).map(ValueNode::getStackKind).toList()
                .equals(routine.parameterTypes().stream().map(JavaKind::fromJavaClass).toList()), "these are not the arguments of %s", routine);
        this.routine = routine;
        this.mayLeaveHeap = mayLeaveHeap;
        this.arguments = new NodeInputList<>(this, arguments);
    }

    @Override
    public LocationIdentity getKilledLocationIdentity() {
        return LocationIdentity.any();
    }

    @Override
    public void generate(NodeLIRBuilderTool builder) {
        Value[] operands = arguments.stream().map(builder::operand).toArray(Value[]::new);
        KernelCalls gen = (KernelCalls) builder.getLIRGeneratorTool();
        Value result = mayLeaveHeap ? gen.emitKernelCallOffHeap(routine, operands) : gen.emitKernelCall(routine, operands);
        if (result != null) {
            builder.setResult(this, result);
        }
    }
}
