// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.kernels;

import com.oracle.svm.core.graal.meta.SubstrateForeignCallLinkage;
import com.oracle.svm.core.graal.meta.SubstrateForeignCallsProvider;
import com.oracle.svm.core.snippets.SnippetRuntime;
import jdk.graal.compiler.core.common.spi.ForeignCallDescriptor;
import jdk.graal.compiler.core.common.type.StampFactory;
import jdk.graal.compiler.graph.NodeClass;
import jdk.graal.compiler.lir.gen.LIRGeneratorTool;
import jdk.graal.compiler.nodeinfo.InputType;
import jdk.graal.compiler.nodeinfo.NodeCycles;
import jdk.graal.compiler.nodeinfo.NodeInfo;
import jdk.graal.compiler.nodeinfo.NodeSize;
import jdk.graal.compiler.nodes.DeoptimizingFixedWithNextNode;
import jdk.graal.compiler.nodes.memory.SingleMemoryKill;
import jdk.graal.compiler.nodes.spi.LIRLowerable;
import jdk.graal.compiler.nodes.spi.NodeLIRBuilderTool;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.JavaKind;
import org.graalvm.word.LocationIdentity;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.svm.runtime.KernelSelection;
import org.rvcrypto.svm.runtime.KernelSlots;

/** Calls {@link KernelSelection} for an intrinsic's stub. Its value is the slot's new entry. */
@NodeInfo(allowedUsageTypes = InputType.Memory, cycles = NodeCycles.CYCLES_UNKNOWN, size = NodeSize.SIZE_4)
final class SelfTestNode extends DeoptimizingFixedWithNextNode implements SingleMemoryKill, LIRLowerable {
    public static final NodeClass<SelfTestNode> TYPE = NodeClass.create(SelfTestNode.class);
    static final SnippetRuntime.SubstrateForeignCallDescriptor CALL = SnippetRuntime.findForeignCall(KernelSelection.class, "settle",
            ForeignCallDescriptor.CallSideEffect.NO_SIDE_EFFECT, LocationIdentity.any());

    private final KernelStubs stubs;
    private final Contract routine;

    SelfTestNode(KernelStubs stubs, Contract routine) {
        super(TYPE, StampFactory.forKind(JavaKind.Int));
        this.stubs = stubs;
        this.routine = routine;
    }

    /** The call may collect garbage, so it needs a frame state. */
    @Override
    public boolean canDeoptimize() {
        return true;
    }

    @Override
    public LocationIdentity getKilledLocationIdentity() {
        return LocationIdentity.any();
    }

    @Override
    public void generate(NodeLIRBuilderTool builder) {
        LIRGeneratorTool gen = builder.getLIRGeneratorTool();
        KernelStub stub = stubs.of(routine);
        // The method that the digests share asks about those that the image lacks, too.
        if (!stub.isInImage()) {
            builder.setResult(this, gen.emitJavaConstant(JavaConstant.forInt(KernelSlots.ABSENT)));
            return;
        }
        builder.setResult(this, gen.emitForeignCall(new SubstrateForeignCallLinkage((SubstrateForeignCallsProvider) gen.getForeignCalls(), CALL),
                builder.state(this), gen.emitJavaConstant(JavaConstant.forInt(Catalogue.id(routine).index()))));
    }
}
