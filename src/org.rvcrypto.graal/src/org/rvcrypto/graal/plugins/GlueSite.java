// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import jdk.graal.compiler.api.directives.GraalDirectives;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.core.common.type.StampFactory;
import jdk.graal.compiler.nodes.BeginNode;
import jdk.graal.compiler.nodes.CallTargetNode;
import jdk.graal.compiler.nodes.EndNode;
import jdk.graal.compiler.nodes.FrameState;
import jdk.graal.compiler.nodes.IfNode;
import jdk.graal.compiler.nodes.Invoke;
import jdk.graal.compiler.nodes.LoopBeginNode;
import jdk.graal.compiler.nodes.LoopEndNode;
import jdk.graal.compiler.nodes.LoopExitNode;
import jdk.graal.compiler.nodes.PiNode;
import jdk.graal.compiler.nodes.ProfileData;
import jdk.graal.compiler.nodes.ReturnNode;
import jdk.graal.compiler.nodes.SafepointNode;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.ValueProxyNode;
import jdk.graal.compiler.nodes.calc.IntegerLessThanNode;
import jdk.graal.compiler.nodes.calc.IsNullNode;
import jdk.graal.compiler.nodes.extended.GuardingNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.kernel.Contract;

/**
 * An own root that hands its whole work to a kernel, between two calls of glue in Java. The first makes the kernel's array of longs from the
 * JDK's objects, or gives null to leave the call to the JDK. The second makes the result. Glue changes nothing that the caller can see.
 *
 * <p>The JDK's bytecode has no such calls, so a deoptimization during one starts the method again. HotSpot also reads the caller's bytecode if a
 * callee's compiled code has just been dropped. So the two methods stay interpreted, and leave anything long to others.
 */
public final class GlueSite extends OwnRootSite {
    private final Class<?> glue;

    public GlueSite(GraphBuilderContext builder, KernelHost host, Contract routine, List<String> names, Class<?> glue) {
        super(builder, host, routine, names);
        this.glue = glue;
    }

    /**
     * The kernel returns 0 when it is done, and less to leave the call to the JDK. It returns more to be called again after a safepoint.
     *
     * @param after takes the array, and then as many of the arguments as it declares
     * @param longs the fewest that the kernel may find
     */
    public void between(String before, String after, int longs, ValueNode... arguments) {
        FrameState again = builder.getGraph().start().stateAfter();
        ValueNode made = invoke(before, _ -> again, arguments);
        GuardingNode accepted = leaveIf(IsNullNode.create(made), true, GraalDirectives.UNLIKELY_PROBABILITY);
        ValueNode work = withLength(add(PiNode.create(made, StampFactory.objectNonNull(), accepted.asNode())), constant(longs));

        EndNode entry = builder.append(new EndNode());
        LoopBeginNode loop = builder.append(new LoopBeginNode());
        loop.addForwardEnd(entry);
        loop.setStateAfter(again.duplicate());
        KernelNode kernel = call(start(work, JavaKind.Long));
        kernel.setStateAfter(again.duplicate());
        StructuredGraph graph = builder.getGraph();
        SafepointNode poll = graph.add(new SafepointNode());
        poll.setNext(graph.add(new LoopEndNode(loop)));
        IfNode more = builder.append(new IfNode(graph.addOrUniqueWithInputs(new IntegerLessThanNode(constant(0), kernel)), BeginNode.begin(poll),
                null,
                ProfileData.BranchProbabilityData.injected(GraalDirectives.UNLIKELY_PROBABILITY)));
        LoopExitNode exit = builder.append(new LoopExitNode(loop));
        exit.setStateAfter(again.duplicate());
        more.setFalseSuccessor(exit);
        fallBackIf(graph.unique(new ValueProxyNode(kernel, exit)), Condition.LT, constant(0));

        int declared = InvocationSite.method(glue, after).getParameterCount();
        builder.append(new ReturnNode(invoke(after, this::stateAtReturn, Stream.concat(Stream.of(work), Stream.of(arguments)).limit(declared)
                .toArray(ValueNode[]::new))));
    }

    /** Nothing that can deoptimize may come between it and the kernel. */
    @Override
    public void store(ValueNode object, String name, ValueNode value) {
        storeAsAtStart(object, name, value);
    }

    /** Calls glue that returns an int and may be repeated, and then goes on as {@link #callAndGoOn} does. */
    public void prepareAndGoOn(String name, ValueNode... arguments) {
        invoke(name, _ -> builder.getGraph().start().stateAfter(), arguments);
        goOn();
    }

    private ValueNode invoke(String name, Function<ValueNode, FrameState> stateAfter, ValueNode[] arguments) {
        ResolvedJavaMethod method = builder.getMetaAccess().lookupJavaMethod(InvocationSite.method(glue, name));
        method.getDeclaringClass().initialize();
        host.keepInterpreted(method);
        Invoke invoke = (Invoke) builder.handleReplacedInvoke(CallTargetNode.InvokeKind.Static, method, arguments, false);
        ValueNode result = builder.pop(method.getSignature().getReturnKind());
        invoke.setUseForInlining(false);
        if (host.deoptimizes()) {
            invoke.setStateDuring(builder.getGraph().start().stateAfter().duplicate());
            invoke.setStateAfter(stateAfter.apply(result).duplicate());
        }
        return result;
    }
}
