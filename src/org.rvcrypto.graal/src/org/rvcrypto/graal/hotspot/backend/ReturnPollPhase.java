// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import java.util.Optional;
import jdk.graal.compiler.hotspot.nodes.StubStartNode;
import jdk.graal.compiler.nodes.GraphState;
import jdk.graal.compiler.nodes.ReturnNode;
import jdk.graal.compiler.nodes.SafepointNode;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.phases.Phase;

/**
 * Puts an ordinary safepoint before each return. HotSpot's return poll, which runs after the frame is gone, needs a relocation that JVMCI
 * cannot make on RISC-V; without it the collector would not see a returned object.
 */
final class ReturnPollPhase extends Phase {
    @Override
    public Optional<NotApplicable> notApplicableTo(GraphState state) {
        return NotApplicable.unlessRunBefore(this, GraphState.StageFlag.FSA, state);
    }

    @Override
    protected void run(StructuredGraph graph) {
        if (!(graph.start() instanceof StubStartNode) && !graph.isSubstitution()) {
            for (ReturnNode exit : graph.getNodes(ReturnNode.TYPE)) {
                graph.addBeforeFixed(exit, graph.add(new SafepointNode()));
            }
        }
    }
}
