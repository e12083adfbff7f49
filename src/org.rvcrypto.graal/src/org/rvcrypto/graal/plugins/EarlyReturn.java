// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.util.ArrayList;
import java.util.List;
import jdk.graal.compiler.api.directives.GraalDirectives;
import jdk.graal.compiler.nodes.BeginNode;
import jdk.graal.compiler.nodes.ComputeObjectAddressNode;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.DeoptimizeNode;
import jdk.graal.compiler.nodes.FixedWithNextNode;
import jdk.graal.compiler.nodes.FrameState;
import jdk.graal.compiler.nodes.IfNode;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ProfileData;
import jdk.graal.compiler.nodes.ReturnNode;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.ConditionalNode;
import jdk.graal.compiler.nodes.calc.IntegerLessThanNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.vm.ci.meta.DeoptimizationAction;
import jdk.vm.ci.meta.DeoptimizationReason;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.nodes.KernelNode;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.ReplacedMethods;
import org.rvcrypto.graal.runtime.Routine;

/**
 * For a plugin that acts while the replaced method itself is parsed: a branch that calls the kernel and returns.
 *
 * @param keepsJavaCode whether the method's own code is compiled for the calls that the kernel does not take, or left to the interpreter
 */
record EarlyReturn(Routine routine, KernelHost host, boolean keepsJavaCode) {
    /** An argument that is the address of an array's first element. */
    record Start(ValueNode array, JavaKind elements) {
    }

    /** Whether the graph is that of the routine's method. */
    boolean isCompiling(GraphBuilderContext builder) {
        JdkMethod replaced = ReplacedMethods.onArrays(routine);
        ResolvedJavaMethod compiled = builder.getGraph().method();
        return compiled != null && compiled.getName().equals(replaced.name()) && compiled.getDeclaringClass().toClassName().equals(replaced.holder())
                && ArraySite.isPossible(builder) && host.vouchesFor(builder, routine);
    }

    /** -1 if the kernel is switched off, and otherwise 0. It must come before the method has done anything. */
    ValueNode offSign(GraphBuilderContext builder) {
        LogicNode off = host.isSwitchedOff(builder, routine);
        return builder.add(off == null ? ConstantNode.forInt(0)
                : ConditionalNode.create(off, ConstantNode.forInt(-1), ConstantNode.forInt(0), NodeView.DEFAULT));
    }

    /**
     * @param verdict negative to go on in the method's own code
     * @param arguments each a ValueNode or a {@link Start}
     */
    void callUnless(GraphBuilderContext builder, ValueNode verdict, Object... arguments) {
        LogicNode refused = builder.getGraph().addOrUniqueWithInputs(new IntegerLessThanNode(verdict, ConstantNode.forInt(0)));
        ProfileData.BranchProbabilityData seldom = ProfileData.BranchProbabilityData.injected(GraalDirectives.SLOWPATH_PROBABILITY);
        IfNode branch = builder.append(new IfNode(refused, null, callAndReturn(builder, arguments), seldom));
        branch.setTrueSuccessor(builder.append(new BeginNode()));
        if (!keepsJavaCode) {
            builder.add(new DeoptimizeNode(DeoptimizationAction.None, DeoptimizationReason.BoundsCheckException));
        }
    }

    /** The frame state behind the kernel is that of the method's last bytecode, its return, so that no deoptimization can run it again. */
    private BeginNode callAndReturn(GraphBuilderContext builder, Object[] arguments) {
        StructuredGraph graph = builder.getGraph();
        BeginNode begin = graph.add(new BeginNode());
        FixedWithNextNode last = begin;
        List<ValueNode> values = new ArrayList<>();
        for (Object argument : arguments) {
            if (argument instanceof Start(ValueNode array, JavaKind elements)) {
                ValueNode firstElement = ConstantNode.forLong(builder.getMetaAccess().getArrayBaseOffset(elements), graph);
                ComputeObjectAddressNode address = graph.add(new ComputeObjectAddressNode(array, firstElement));
                last.setNext(address);
                last = address;
                values.add(address);
            } else {
                values.add((ValueNode) argument);
            }
        }
        KernelNode kernel = graph.add(new KernelNode(routine, false, values.toArray(ValueNode[]::new)));
        last.setNext(kernel);
        ValueNode[] none = ValueNode.EMPTY_ARRAY;
        kernel.setStateAfter(graph.add(new FrameState(null, builder.getCode(), builder.getCode().getCodeSize() - 1,
                new ValueNode[builder.getCode().getMaxLocals()], none, 0, null, null, none, null, FrameState.StackState.BeforePop)));
        kernel.setNext(graph.add(new ReturnNode(null)));
        return begin;
    }
}
