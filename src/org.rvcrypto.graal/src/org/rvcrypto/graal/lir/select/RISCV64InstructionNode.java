// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir.select;

import java.util.Arrays;
import jdk.graal.compiler.core.common.LIRKind;
import jdk.graal.compiler.core.common.type.Stamp;
import jdk.graal.compiler.graph.NodeClass;
import jdk.graal.compiler.graph.NodeInputList;
import jdk.graal.compiler.nodeinfo.NodeCycles;
import jdk.graal.compiler.nodeinfo.NodeInfo;
import jdk.graal.compiler.nodeinfo.NodeSize;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.FloatingNode;
import jdk.graal.compiler.nodes.spi.LIRLowerable;
import jdk.graal.compiler.nodes.spi.NodeLIRBuilderTool;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.lir.ComputeOp;
import org.rvcrypto.graal.lir.RISCV64LIRGenerator;

/** What {@link RISCV64SelectionPhase} puts in the place of several nodes. It becomes one {@link ComputeOp}. */
@NodeInfo(nameTemplate = "{p#name}", cycles = NodeCycles.CYCLES_1, size = NodeSize.SIZE_1)
final class RISCV64InstructionNode extends FloatingNode implements LIRLowerable {
    public static final NodeClass<RISCV64InstructionNode> TYPE = NodeClass.create(RISCV64InstructionNode.class);

    @Input private NodeInputList<ValueNode> operands;
    private final String name;
    private final ComputeOp.Body body;

    RISCV64InstructionNode(String name, Stamp stamp, ComputeOp.Body body, ValueNode... operands) {
        super(TYPE, stamp);
        this.name = name;
        this.body = body;
        this.operands = new NodeInputList<>(this, operands);
    }

    @Override
    public void generate(NodeLIRBuilderTool builder) {
        RISCV64LIRGenerator gen = (RISCV64LIRGenerator) builder.getLIRGeneratorTool();
        Value[] values = new Value[operands.size()];
        Arrays.setAll(values, i -> builder.operand(operands.get(i)));
        LIRKind kind = LIRKind.combine(values).changeType(gen.getLIRKind(stamp).getPlatformKind());
        builder.setResult(this, gen.compute(name, kind, body, values));
    }
}
