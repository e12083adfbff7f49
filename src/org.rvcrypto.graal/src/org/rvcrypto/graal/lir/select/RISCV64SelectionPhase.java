// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.lir.select;

import static org.rvcrypto.graal.asm.ImmediateOp.*;
import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import jdk.graal.compiler.core.common.type.IntegerStamp;
import jdk.graal.compiler.nodes.ArithmeticOperation;
import jdk.graal.compiler.nodes.GraphState;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.FloatingNode;
import jdk.graal.compiler.nodes.util.GraphUtil;
import jdk.graal.compiler.phases.Phase;
import org.rvcrypto.graal.asm.CpuTarget;

/** Applies the {@link Rules}. It runs last before scheduling, when no canonicalizer will look at the graph again. */
public final class RISCV64SelectionPhase extends Phase {
    private final CpuTarget cpu;

    public RISCV64SelectionPhase(CpuTarget cpu) {
        this.cpu = cpu;
    }

    @Override
    public Optional<NotApplicable> notApplicableTo(GraphState state) {
        return NotApplicable.unlessRunAfter(this, GraphState.StageFlag.FINAL_CANONICALIZATION, state);
    }

    @Override
    protected void run(StructuredGraph graph) {
        for (List<Rule> pass : Rules.PASSES) {
            for (FloatingNode node : graph.getNodes().filter(FloatingNode.class).snapshot()) {
                if (node instanceof ArithmeticOperation && node.isAlive() && node.stamp(NodeView.DEFAULT) instanceof IntegerStamp stamp
                        && stamp.getBits() >= Integer.SIZE) {
                    pass.stream().map(rule -> rule.replacement(node, cpu)).filter(Objects::nonNull).findFirst()
                            .ifPresent(found -> replace(node, found));
                }
            }
        }
    }

    private static void replace(ValueNode node, ValueNode replacement) {
        replacement.setNodeSourcePosition(node.getNodeSourcePosition());
        node.replaceAtUsages(node.graph().addWithoutUnique(replacement));
        GraphUtil.killWithUnusedFloatingInputs(node);
    }
}
