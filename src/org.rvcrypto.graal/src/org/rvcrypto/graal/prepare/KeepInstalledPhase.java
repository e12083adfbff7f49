// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import java.util.Optional;
import jdk.graal.compiler.nodes.DeoptimizeNode;
import jdk.graal.compiler.nodes.GraphState;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.phases.Phase;
import jdk.vm.ci.meta.DeoptimizationAction;

/** Lets bad input leave a root for the interpreter without invalidating it: no profile would make the next compilation any different. */
final class KeepInstalledPhase extends Phase {
    @Override
    public Optional<NotApplicable> notApplicableTo(GraphState state) {
        return NotApplicable.unlessRunAfter(this, GraphState.StageFlag.GUARD_LOWERING, state);
    }

    @Override
    protected void run(StructuredGraph graph) {
        for (DeoptimizeNode exit : graph.getNodes(DeoptimizeNode.TYPE)) {
            exit.setAction(DeoptimizationAction.None);
        }
    }
}
