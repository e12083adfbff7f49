// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import static org.rvcrypto.graal.runtime.Routine.P256_MULTIPLY;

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
import jdk.graal.compiler.nodes.calc.AddNode;
import jdk.graal.compiler.nodes.calc.ConditionalNode;
import jdk.graal.compiler.nodes.calc.IntegerLessThanNode;
import jdk.graal.compiler.nodes.calc.OrNode;
import jdk.graal.compiler.nodes.extended.GuardingNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.NodePlugin;
import jdk.graal.compiler.nodes.java.ArrayLengthNode;
import jdk.vm.ci.meta.DeoptimizationAction;
import jdk.vm.ci.meta.DeoptimizationReason;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.nodes.KernelNode;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.ReplacedMethods;

/**
 * Puts the kernel into P-256's field multiplication. That method is reached by virtual calls, where Graal applies no invocation plugin. So
 * this plugin acts while the method itself is parsed, at its first array load: it adds a branch that calls the kernel and returns.
 */
final class P256Plugin implements NodePlugin {
    private static final int LIMBS = 5;
    /** Behind aload_1 and iconst_0. */
    private static final int FIRST_LOAD = 2;

    private final JdkMethod method = ReplacedMethods.onArrays(P256_MULTIPLY);
    private final KernelHost host;
    private final boolean keepsJavaCode;

    /** @param keepsJavaCode whether the method's own code is compiled for the calls that the kernel does not take, or left to the interpreter */
    P256Plugin(KernelHost host, boolean keepsJavaCode) {
        this.host = host;
        this.keepsJavaCode = keepsJavaCode;
    }

    @Override
    public boolean handleLoadIndexed(GraphBuilderContext builder, ValueNode array, ValueNode index, GuardingNode boundsCheck, JavaKind kind) {
        ResolvedJavaMethod parsed = builder.getMethod();
        if (builder.bci() != FIRST_LOAD || builder.getDepth() != 0 || !parsed.getName().equals(method.name())
                || !parsed.getDeclaringClass().toClassName().equals(method.holder()) || !ArraySite.isPossible(builder)
                || !host.vouchesFor(builder, P256_MULTIPLY)) {
            return false;
        }
        StructuredGraph graph = builder.getGraph();
        ValueNode[] limbs = new ValueNode[P256_MULTIPLY.parameterTypes().length];
        ValueNode shortest = null;
        for (int i = 0; i < limbs.length; i++) {
            limbs[i] = builder.nullCheckedValue(graph.getParameter(i + 1));
            // The sign bit tells of any array that is too short.
            ValueNode spare = AddNode.create(builder.add(new ArrayLengthNode(limbs[i])), ConstantNode.forInt(-LIMBS), NodeView.DEFAULT);
            shortest = builder.add(shortest == null ? spare : OrNode.create(shortest, spare, NodeView.DEFAULT));
        }
        LogicNode off = host.isSwitchedOff(builder, P256_MULTIPLY);
        ValueNode verdict = off == null ? shortest : builder.add(ConditionalNode.create(off, ConstantNode.forInt(-1), shortest, NodeView.DEFAULT));
        LogicNode refused = graph.addOrUniqueWithInputs(new IntegerLessThanNode(verdict, ConstantNode.forInt(0)));
        ProfileData.BranchProbabilityData seldom = ProfileData.BranchProbabilityData.injected(GraalDirectives.SLOWPATH_PROBABILITY);
        IfNode branch = builder.append(new IfNode(refused, null, callAndReturn(builder, limbs), seldom));
        branch.setTrueSuccessor(builder.append(new BeginNode()));
        if (!keepsJavaCode) {
            builder.add(new DeoptimizeNode(DeoptimizationAction.None, DeoptimizationReason.BoundsCheckException));
        }
        return !keepsJavaCode;
    }

    /** The frame state behind the kernel is that of the method's last bytecode, its return, so that no deoptimization can multiply again. */
    private BeginNode callAndReturn(GraphBuilderContext builder, ValueNode[] limbs) {
        StructuredGraph graph = builder.getGraph();
        BeginNode begin = graph.add(new BeginNode());
        FixedWithNextNode last = begin;
        ValueNode[] addresses = new ValueNode[limbs.length];
        for (int i = 0; i < limbs.length; i++) {
            ValueNode firstElement = ConstantNode.forLong(builder.getMetaAccess().getArrayBaseOffset(JavaKind.Long), graph);
            ComputeObjectAddressNode address = graph.add(new ComputeObjectAddressNode(limbs[i], firstElement));
            last.setNext(address);
            last = address;
            addresses[i] = address;
        }
        KernelNode kernel = graph.add(new KernelNode(P256_MULTIPLY, addresses));
        last.setNext(kernel);
        ValueNode[] none = ValueNode.EMPTY_ARRAY;
        kernel.setStateAfter(graph.add(new FrameState(null, builder.getCode(), builder.getCode().getCodeSize() - 1,
                new ValueNode[builder.getCode().getMaxLocals()], none, 0, null, null, none, null, FrameState.StackState.BeforePop)));
        kernel.setNext(graph.add(new ReturnNode(null)));
        return begin;
    }
}
