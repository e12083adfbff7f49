// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir;

import jdk.graal.compiler.core.common.LIRKind;
import jdk.graal.compiler.graph.NodeClass;
import jdk.graal.compiler.lir.gen.LIRGeneratorTool;
import jdk.graal.compiler.nodeinfo.NodeInfo;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.AddNode;
import jdk.graal.compiler.nodes.memory.address.AddressNode;
import jdk.graal.compiler.nodes.spi.LIRLowerable;
import jdk.graal.compiler.nodes.spi.NodeLIRBuilderTool;
import jdk.graal.compiler.phases.common.AddressLoweringByNodePhase;
import jdk.graal.compiler.phases.common.AddressLoweringPhase;
import jdk.vm.ci.meta.AllocatableValue;
import jdk.vm.ci.meta.Value;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.asm.Encoding;
import org.rvcrypto.graal.asm.RegisterOp;

/** An address in the shape of {@link RISCV64AddressValue}. */
@NodeInfo
public final class RISCV64AddressNode extends AddressNode implements LIRLowerable {
    public static final NodeClass<RISCV64AddressNode> TYPE = NodeClass.create(RISCV64AddressNode.class);

    @Input private ValueNode base;
    @OptionalInput private ValueNode index;
    private final RegisterOp adder;
    private final int displacement;

    private RISCV64AddressNode(ValueNode base, ScaledIndex index, long displacement) {
        super(TYPE);
        this.base = base;
        this.index = index == null ? null : index.value();
        this.adder = index == null ? RegisterOp.ADD : index.adder();
        this.displacement = (int) displacement;
    }

    /** The phase that gives every address this shape. */
    public static AddressLoweringPhase loweringPhase(CpuTarget cpu) {
        return new AddressLoweringByNodePhase(new AddressLoweringByNodePhase.AddressLowering() {
            @Override
            public AddressNode lower(ValueNode base, ValueNode offset) {
                return base.graph().unique(fold(base, offset, cpu));
            }
        });
    }

    private static RISCV64AddressNode fold(ValueNode base, ValueNode offset, CpuTarget cpu) {
        if (isDisplacement(offset)) {
            return new RISCV64AddressNode(base, null, offset.asJavaConstant().asLong());
        } else if (offset instanceof AddNode sum && isDisplacement(sum.getY())) {
            return new RISCV64AddressNode(base, ScaledIndex.addend(sum.getX(), cpu), sum.getY().asJavaConstant().asLong());
        }
        return new RISCV64AddressNode(base, ScaledIndex.addend(offset, cpu), 0);
    }

    private static boolean isDisplacement(ValueNode node) {
        return node.isJavaConstant() && Encoding.isImm12(node.asJavaConstant().asLong());
    }

    @Override
    public void generate(NodeLIRBuilderTool builder) {
        LIRGeneratorTool gen = builder.getLIRGeneratorTool();
        AllocatableValue start = gen.asAllocatable(builder.operand(base));
        AllocatableValue offset = index == null ? Value.ILLEGAL : gen.asAllocatable(builder.operand(index));
        LIRKind kind = LIRKind.combineDerived(gen.getLIRKind(stamp(NodeView.DEFAULT)), LIRKind.derivedBaseFromValue(start),
                index == null || LIRKind.isValue(offset) ? null : Value.ILLEGAL);
        builder.setResult(this, new RISCV64AddressValue(kind, start, offset, adder, displacement));
    }

    @Override
    public ValueNode getBase() {
        return base;
    }

    @Override
    public ValueNode getIndex() {
        return index;
    }

    @Override
    public long getMaxConstantDisplacement() {
        return displacement;
    }
}
