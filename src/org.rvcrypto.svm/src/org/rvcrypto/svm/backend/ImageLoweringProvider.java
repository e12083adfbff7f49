// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.backend;

import com.oracle.svm.core.graal.meta.SubstrateBasicLoweringProvider;
import com.oracle.svm.core.graal.snippets.NodeLoweringProvider;
import jdk.graal.compiler.core.common.spi.ForeignCallDescriptor;
import jdk.graal.compiler.core.common.spi.ForeignCallsProvider;
import jdk.graal.compiler.core.common.spi.MetaAccessExtensionProvider;
import jdk.graal.compiler.graph.Node;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.extended.ForeignCallWithExceptionNode;
import jdk.graal.compiler.nodes.spi.LoweringTool;
import jdk.graal.compiler.nodes.spi.PlatformConfigurationProvider;
import jdk.graal.compiler.nodes.type.StampTool;
import jdk.graal.compiler.replacements.arraycopy.ArrayCopyNode;
import jdk.vm.ci.code.TargetDescription;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.rvcrypto.graal.lir.RISCV64Lowering;
import org.rvcrypto.svm.runtime.PrimitiveCopy;

/** Graal's lowering for SubstrateVM, told what RISC-V can do. */
public final class ImageLoweringProvider extends SubstrateBasicLoweringProvider implements RISCV64Lowering {
    private static final ForeignCallDescriptor PRIMITIVE_COPY = PrimitiveCopy.foreignCall();

    public ImageLoweringProvider(MetaAccessProvider metaAccess, ForeignCallsProvider foreignCalls, PlatformConfigurationProvider platform,
            MetaAccessExtensionProvider metaAccessExtension, TargetDescription target) {
        super(metaAccess, foreignCalls, platform, metaAccessExtension, target, null);
    }

    @Override
    @SuppressWarnings("unchecked")
    public void lower(Node node, LoweringTool tool) {
        NodeLoweringProvider<Node> registered = (NodeLoweringProvider<Node>) getLowerings().get(node.getClass());
        if (node instanceof ArrayCopyNode copy && elementKind(copy.getSource()).isPrimitive()
                && elementKind(copy.getSource()) == elementKind(copy.getDestination())) {
            lowerPrimitiveCopy(copy, elementKind(copy.getSource()));
        } else if (registered == null) {
            super.lower(node, tool);
        } else {
            registered.lower(node, tool);
        }
    }

    private static JavaKind elementKind(ValueNode array) {
        ResolvedJavaType type = StampTool.typeOrNull(array);
        return type != null && type.isArray() ? type.getComponentType().getJavaKind() : JavaKind.Object;
    }

    private void lowerPrimitiveCopy(ArrayCopyNode copy, JavaKind kind) {
        StructuredGraph graph = copy.graph();
        ValueNode shift = ConstantNode.forInt(Integer.numberOfTrailingZeros(kind.getByteCount()), graph);
        ValueNode base = ConstantNode.forLong(metaAccess.getArrayBaseOffset(kind), graph);
        ForeignCallWithExceptionNode call = graph.add(new ForeignCallWithExceptionNode(PRIMITIVE_COPY, copy.getSource(), copy.getSourcePosition(),
                copy.getDestination(), copy.getDestinationPosition(), copy.getLength(), shift, base));
        call.setBci(copy.bci());
        call.setStateDuring(copy.stateDuring());
        call.setStateAfter(copy.stateAfter());
        graph.replaceWithExceptionSplit(copy, call);
    }
}
