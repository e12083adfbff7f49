// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot.backend;

import java.util.Optional;
import jdk.graal.compiler.nodes.FixedWithNextNode;
import jdk.graal.compiler.nodes.GraphState;
import jdk.graal.compiler.nodes.SafepointNode;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.java.MonitorEnterNode;
import jdk.graal.compiler.phases.Phase;
import org.rvcrypto.graal.lir.Unsupported;

/**
 * Puts an ordinary safepoint at the start of a method, in the place of HotSpot's poll at its return. That one runs after the frame is gone
 * and needs a relocation that JVMCI cannot make on RISC-V; without it the collector would not see a returned object.
 */
final class EntryPollPhase extends Phase {
    private final CompilationTarget compilingFor;

    EntryPollPhase(CompilationTarget compilingFor) {
        this.compilingFor = compilingFor;
    }

    @Override
    public Optional<NotApplicable> notApplicableTo(GraphState state) {
        return NotApplicable.unlessRunBefore(this, GraphState.StageFlag.HIGH_TIER_LOWERING, state);
    }

    @Override
    protected void run(StructuredGraph graph) {
        if (!compilingFor.installs()) {
            throw Unsupported.feature("this JVM");
        } else if (graph.isOSR() || graph.isSubstitution()) {
            return;
        }
        // The interpreter can take a synchronized method over only once the lock is held.
        FixedWithNextNode entered = graph.start();
        while (graph.method().isSynchronized() && !(entered instanceof MonitorEnterNode)) {
            entered = (FixedWithNextNode) entered.next();
        }
        graph.addAfterFixed(entered, graph.add(new SafepointNode()));
    }
}
