// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.backend;

import com.oracle.svm.core.graal.meta.SubstrateBasicLoweringProvider;
import com.oracle.svm.core.graal.snippets.NodeLoweringProvider;
import jdk.graal.compiler.core.common.spi.ForeignCallsProvider;
import jdk.graal.compiler.core.common.spi.MetaAccessExtensionProvider;
import jdk.graal.compiler.graph.Node;
import jdk.graal.compiler.nodes.spi.LoweringTool;
import jdk.graal.compiler.nodes.spi.PlatformConfigurationProvider;
import jdk.vm.ci.code.TargetDescription;
import jdk.vm.ci.meta.MetaAccessProvider;
import org.rvcrypto.graal.lir.RISCV64Lowering;

/** Graal's lowering for SubstrateVM, told what RISC-V can do. */
public final class ImageLoweringProvider extends SubstrateBasicLoweringProvider implements RISCV64Lowering {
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
}
