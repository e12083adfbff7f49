// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.graal.compiler.nodes.AbstractBeginNode;
import jdk.graal.compiler.nodes.BeginNode;
import jdk.graal.compiler.nodes.DeoptimizeNode;
import jdk.graal.compiler.nodes.EndNode;
import jdk.graal.compiler.nodes.FrameState;
import jdk.graal.compiler.nodes.IfNode;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.MergeNode;
import jdk.graal.compiler.nodes.ProfileData;
import jdk.graal.compiler.nodes.ReturnNode;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.extended.GuardingNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.java.StoreFieldNode;
import jdk.vm.ci.meta.DeoptimizationAction;
import jdk.vm.ci.meta.DeoptimizationReason;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.runtime.JdkMethod;

/**
 * A place early in the replaced method itself, while that is parsed. Graal applies no invocation plugin at a virtual call, so such a method is
 * its own root: a branch calls the kernel and returns, and the calls that it does not take go on in the method's code.
 *
 * <p>A deoptimization there starts the method again, so it must be able to repeat whatever has been done before.
 */
public final class OwnRootSite extends PluginSite {
    private final List<EndNode> refusals = new ArrayList<>();

    /** The names include the receiver's. */
    public OwnRootSite(GraphBuilderContext builder, KernelHost host, Contract routine, List<String> names) {
        super(builder, host, routine, builder.getGraph().method(), names,
                IntStream.range(0, names.size()).mapToObj(builder.getGraph()::getParameter).toArray(ValueNode[]::new));
    }

    /** Whether the graph is that of this method. */
    public static boolean isCompiling(GraphBuilderContext builder, JdkMethod method) {
        ResolvedJavaMethod compiled = builder.getGraph().method();
        return compiled != null && compiled.getName().equals(method.name()) && compiled.getDeclaringClass().toClassName().equals(method.holder())
                && compiled.getSignature().toMethodDescriptor().equals(method.descriptor()) && !builder.getGraph().isOSR();
    }

    /** Of a primitive field. */
    public void store(ValueNode object, String name, ValueNode value) {
        add(new StoreFieldNode(object, fieldOf(object, name), value));
    }

    /**
     * Lets the parser go on, with the calls that the kernel has not taken.
     *
     * @param compilesThem whether it compiles their code, or leaves them to the interpreter
     */
    public void resume(boolean compilesThem) {
        MergeNode merge = builder.append(new MergeNode());
        refusals.forEach(merge::addForwardEnd);
        merge.setStateAfter(builder.getGraph().start().stateAfter());
        if (!compilesThem) {
            add(new DeoptimizeNode(DeoptimizationAction.None, DeoptimizationReason.BoundsCheckException));
        }
    }

    @Override
    GuardingNode leaveIf(LogicNode condition, boolean value, double probability) {
        refusals.add(builder.getGraph().add(new EndNode()));
        AbstractBeginNode refusal = BeginNode.begin(refusals.getLast());
        IfNode branch = builder.append(new IfNode(builder.getGraph().addOrUniqueWithInputs(condition), value ? refusal : null, value ? null : refusal,
                ProfileData.BranchProbabilityData.injected(probability, !value)));
        BeginNode taken = builder.append(new BeginNode());
        if (value) {
            branch.setFalseSuccessor(taken);
        } else {
            branch.setTrueSuccessor(taken);
        }
        return taken;
    }

    @Override
    void returnAfter(KernelNode kernel, ValueNode result) {
        kernel.setStateAfter(stateAtReturn(result));
        builder.append(new ReturnNode(result));
    }

    /** The method ends in its return. */
    private FrameState stateAtReturn(ValueNode result) {
        return state(builder.getCode().getCodeSize() - 1, ValueNode.EMPTY_ARRAY, Stream.ofNullable(result).toArray(ValueNode[]::new));
    }

    private FrameState state(int bci, ValueNode[] locals, ValueNode[] stack) {
        return builder.getGraph().add(new FrameState(null, builder.getCode(), bci, Arrays.copyOf(locals, builder.getCode().getMaxLocals()), stack,
                stack.length, null, null, ValueNode.EMPTY_ARRAY, null, FrameState.StackState.BeforePop));
    }
}
