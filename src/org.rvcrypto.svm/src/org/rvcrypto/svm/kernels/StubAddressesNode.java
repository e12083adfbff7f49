// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.kernels;

import com.oracle.svm.core.meta.MethodPointer;
import com.oracle.svm.core.meta.SubstrateMethodPointerConstant;
import jdk.graal.compiler.core.common.LIRKind;
import jdk.graal.compiler.core.common.memory.MemoryOrderMode;
import jdk.graal.compiler.core.common.type.StampFactory;
import jdk.graal.compiler.graph.NodeClass;
import jdk.graal.compiler.lir.gen.LIRGeneratorTool;
import jdk.graal.compiler.nodeinfo.InputType;
import jdk.graal.compiler.nodeinfo.NodeCycles;
import jdk.graal.compiler.nodeinfo.NodeInfo;
import jdk.graal.compiler.nodeinfo.NodeSize;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.memory.AbstractMemoryCheckpoint;
import jdk.graal.compiler.nodes.memory.SingleMemoryKill;
import jdk.graal.compiler.nodes.spi.LIRLowerable;
import jdk.graal.compiler.nodes.spi.NodeLIRBuilderTool;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.Value;
import jdk.vm.ci.riscv64.RISCV64Kind;
import org.graalvm.word.LocationIdentity;
import org.rvcrypto.svm.runtime.KernelSlots;

/** Writes the address of each stub that the image has into its slot. */
@NodeInfo(allowedUsageTypes = InputType.Memory, cycles = NodeCycles.CYCLES_UNKNOWN, size = NodeSize.SIZE_64)
final class StubAddressesNode extends AbstractMemoryCheckpoint implements SingleMemoryKill, LIRLowerable {
    public static final NodeClass<StubAddressesNode> TYPE = NodeClass.create(StubAddressesNode.class);

    @Input private ValueNode slots;
    private final KernelStubs stubs;

    StubAddressesNode(KernelStubs stubs, ValueNode slots) {
        super(TYPE, StampFactory.forVoid());
        this.stubs = stubs;
        this.slots = slots;
    }

    @Override
    public LocationIdentity getKilledLocationIdentity() {
        return LocationIdentity.any();
    }

    @Override
    public void generate(NodeLIRBuilderTool builder) {
        LIRGeneratorTool gen = builder.getLIRGeneratorTool();
        LIRKind word = LIRKind.value(RISCV64Kind.QWORD);
        for (KernelStub stub : stubs.inImage()) {
            Value code = gen.emitLoadConstant(word, new SubstrateMethodPointerConstant(new MethodPointer(stub.in(gen.getMetaAccess()))));
            Value offset = gen.emitJavaConstant(JavaConstant.forLong(stub.slot() + KernelSlots.STUB));
            gen.getArithmetic().emitStore(word, gen.getArithmetic().emitAdd(builder.operand(slots), offset, false), code, null,
                    MemoryOrderMode.PLAIN);
        }
    }
}
