// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.nodes;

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
import jdk.graal.compiler.nodes.spi.LIRLowerable;
import jdk.graal.compiler.nodes.spi.NodeLIRBuilderTool;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.Value;
import org.graalvm.word.LocationIdentity;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.array.ArrayRoutine;
import org.rvcrypto.graal.lir.RISCV64LIRGenerator;

/** An array kernel in line, as the whole body of its stub. In a native image it becomes a call of the stub. */
@NodeInfo(allowedUsageTypes = InputType.Memory, cycles = NodeCycles.CYCLES_UNKNOWN, size = NodeSize.SIZE_64)
public final class ArrayKernelNode extends AbstractMemoryCheckpoint implements SingleMemoryKill, LIRLowerable {
    public static final NodeClass<ArrayKernelNode> TYPE = NodeClass.create(ArrayKernelNode.class);

    @Input private NodeInputList<ValueNode> arguments;
    private final ArrayRoutine routine;
    private final Kernel kernel;

    public ArrayKernelNode(ArrayRoutine routine, Kernel kernel, ValueNode... arguments) {
        super(TYPE, StampFactory.forKind(JavaKind.fromJavaClass(routine.resultType())));
        this.routine = routine;
        this.kernel = kernel;
        this.arguments = new NodeInputList<>(this, arguments);
    }

    public ArrayRoutine routine() {
        return routine;
    }

    public ValueNode[] arguments() {
        return arguments.toArray(ValueNode.EMPTY_ARRAY);
    }

    @Override
    public LocationIdentity getKilledLocationIdentity() {
        return LocationIdentity.any();
    }

    @Override
    public void generate(NodeLIRBuilderTool builder) {
        Value[] operands = arguments.stream().map(builder::operand).toArray(Value[]::new);
        RISCV64LIRGenerator gen = (RISCV64LIRGenerator) builder.getLIRGeneratorTool();
        Value result = gen.emitLeafCode(kernel::emit, kernel.assemble().clobbers(), getStackKind(), operands);
        if (result != null) {
            builder.setResult(this, result);
        }
    }
}
