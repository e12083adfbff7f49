// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import java.util.function.Consumer;
import jdk.graal.compiler.hotspot.HotSpotBytecodeParser;
import jdk.graal.compiler.hotspot.HotSpotGraphBuilderInstance;
import jdk.graal.compiler.hotspot.HotSpotGraphBuilderPhase;
import jdk.graal.compiler.java.BciBlockMapping;
import jdk.graal.compiler.java.BytecodeParser;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderConfiguration;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.IntrinsicContext;
import jdk.graal.compiler.nodes.spi.CoreProviders;
import jdk.graal.compiler.phases.OptimisticOptimizations;
import jdk.vm.ci.meta.ResolvedJavaMethod;

/** Graal's parser, with a hook before a root's first bytecode. None of Graal's plugins is called there. */
final class RootParserPhase extends HotSpotGraphBuilderPhase {
    private final Consumer<GraphBuilderContext> atEntry;

    RootParserPhase(GraphBuilderConfiguration configuration, Consumer<GraphBuilderContext> atEntry) {
        super(configuration);
        this.atEntry = atEntry;
    }

    @Override
    protected Instance createInstance(CoreProviders providers, GraphBuilderConfiguration configuration, OptimisticOptimizations optimism,
            IntrinsicContext initialContext) {
        return new HotSpotGraphBuilderInstance(providers, configuration, optimism, initialContext) {
            @Override
            protected BytecodeParser createBytecodeParser(StructuredGraph graph, BytecodeParser parent, ResolvedJavaMethod method, int entry,
                    IntrinsicContext context) {
                return new HotSpotBytecodeParser(this, graph, parent, method, entry, context) {
                    @Override
                    protected void iterateBytecodesForBlock(BciBlockMapping.BciBlock block) {
                        if (parent == null && block.getStartBci() == 0) {
                            atEntry.accept(this);
                        }
                        super.iterateBytecodesForBlock(block);
                    }
                };
            }
        };
    }
}
