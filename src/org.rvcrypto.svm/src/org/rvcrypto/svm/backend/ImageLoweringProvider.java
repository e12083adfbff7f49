// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.backend;

import com.oracle.svm.core.graal.meta.SubstrateBasicLoweringProvider;
import com.oracle.svm.core.graal.snippets.NodeLoweringProvider;
import jdk.graal.compiler.core.common.memory.MemoryExtendKind;
import jdk.graal.compiler.core.common.spi.ForeignCallsProvider;
import jdk.graal.compiler.core.common.spi.MetaAccessExtensionProvider;
import jdk.graal.compiler.core.riscv64.RISCV64LoweringProviderMixin;
import jdk.graal.compiler.graph.Node;
import jdk.graal.compiler.nodes.memory.ExtendableMemoryAccess;
import jdk.graal.compiler.nodes.memory.ReadNode;
import jdk.graal.compiler.nodes.spi.LoweringTool;
import jdk.graal.compiler.nodes.spi.PlatformConfigurationProvider;
import jdk.vm.ci.code.TargetDescription;
import jdk.vm.ci.meta.MetaAccessProvider;

/** Graal's lowering for SubstrateVM, told what RISC-V can do. */
public final class ImageLoweringProvider extends SubstrateBasicLoweringProvider implements RISCV64LoweringProviderMixin {
    public ImageLoweringProvider(MetaAccessProvider metaAccess, ForeignCallsProvider foreignCalls, PlatformConfigurationProvider platform,
            MetaAccessExtensionProvider metaAccessExtension, TargetDescription target) {
        super(metaAccess, foreignCalls, platform, metaAccessExtension, target, null);
    }

    @Override
    @SuppressWarnings("unchecked")
    public void lower(Node node, LoweringTool tool) {
        NodeLoweringProvider<Node> registered = (NodeLoweringProvider<Node>) getLowerings().get(node.getClass());
        if (registered == null) {
            super.lower(node, tool);
        } else {
            registered.lower(node, tool);
        }
    }

    @Override
    public boolean supportsFoldingExtendIntoAccess(ExtendableMemoryAccess access, MemoryExtendKind extension) {
        return access instanceof ReadNode && access.isCompatibleWithExtend(extension);
    }

    @Override
    public boolean supportsBulkZeroingOfEden() {
        return true;
    }
}
