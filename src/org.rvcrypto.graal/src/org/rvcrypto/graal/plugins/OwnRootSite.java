// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.graal.compiler.api.directives.GraalDirectives;
import jdk.graal.compiler.bytecode.BytecodeStream;
import jdk.graal.compiler.bytecode.Bytecodes;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.core.common.type.StampFactory;
import jdk.graal.compiler.nodes.AbstractBeginNode;
import jdk.graal.compiler.nodes.BeginNode;
import jdk.graal.compiler.nodes.DeoptimizeNode;
import jdk.graal.compiler.nodes.EndNode;
import jdk.graal.compiler.nodes.FrameState;
import jdk.graal.compiler.nodes.IfNode;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.LoopBeginNode;
import jdk.graal.compiler.nodes.LoopEndNode;
import jdk.graal.compiler.nodes.LoopExitNode;
import jdk.graal.compiler.nodes.MergeNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.ProfileData;
import jdk.graal.compiler.nodes.ReturnNode;
import jdk.graal.compiler.nodes.SafepointNode;
import jdk.graal.compiler.nodes.StructuredGraph;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.ValuePhiNode;
import jdk.graal.compiler.nodes.calc.IntegerLessThanNode;
import jdk.graal.compiler.nodes.calc.IsNullNode;
import jdk.graal.compiler.nodes.extended.GuardingNode;
import jdk.graal.compiler.nodes.extended.StateSplitProxyNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.java.StoreFieldNode;
import jdk.vm.ci.meta.DeoptimizationAction;
import jdk.vm.ci.meta.DeoptimizationReason;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/**
 * A place early in the replaced method itself, while that is parsed. Graal applies no invocation plugin at a virtual call, so such a method is
 * its own root: a branch calls the kernel and returns, and the calls that it does not take go on in the method's code.
 *
 * <p>A deoptimization there starts the method again, so it must be able to repeat whatever has been done before.
 */
public sealed class OwnRootSite extends PluginSite permits GlueSite {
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

    /** Of a primitive field. A deoptimization behind it starts the method again. */
    public void storeAsAtStart(ValueNode object, String name, ValueNode value) {
        builder.append(new StoreFieldNode(object, fieldOf(object, name), value)).setStateAfter(builder.getGraph().start().stateAfter().duplicate());
    }

    /** Of a primitive field, with the parser's own state behind it. */
    public void store(ValueNode object, String name, ValueNode value) {
        add(new StoreFieldNode(object, fieldOf(object, name), value));
    }

    /**
     * As {@link #finish}, for a method that ends in a loop over a positive length, and returns that. The kernel gets it in {@link Pieces}.
     * After a deoptimization between two of them, the method's own loop goes on.
     *
     * @param arguments the kernel's, from how much is done and how long the piece is. It may check nothing.
     * @param variables the method's, with its parameters first, when its loop has done so much
     */
    public void finishInPieces(ValueNode length, BiFunction<ValueNode, ValueNode, ValueNode[]> arguments, Function<ValueNode,
            ValueNode[]> variables) {
        StructuredGraph graph = builder.getGraph();
        EndNode entry = builder.append(new EndNode());
        LoopBeginNode loop = builder.append(new LoopBeginNode());
        loop.addForwardEnd(entry);
        ValuePhiNode done = graph.addWithoutUnique(new ValuePhiNode(StampFactory.forKind(JavaKind.Int), loop));
        done.addInput(constant(0));
        loop.setStateAfter(state(headOfLastLoop(), variables.apply(done), ValueNode.EMPTY_ARRAY));

        ValueNode piece = least(minus(length, done), constant(Pieces.BYTES));
        ValueNode next = sum(done, piece);
        call(arguments.apply(done, piece)).setStateAfter(state(headOfLastLoop(), variables.apply(next), ValueNode.EMPTY_ARRAY));

        LoopExitNode exit = graph.add(new LoopExitNode(loop));
        exit.setStateAfter(stateAtReturn(length));
        exit.setNext(graph.add(new ReturnNode(length)));
        IfNode more = builder.append(new IfNode(graph.addOrUniqueWithInputs(new IntegerLessThanNode(next, length)), null, exit,
                ProfileData.BranchProbabilityData.injected(GraalDirectives.SLOWPATH_PROBABILITY)));
        more.setTrueSuccessor(builder.append(new BeginNode()));
        add(new SafepointNode());
        builder.append(new LoopEndNode(loop));
        done.addInput(next);
    }

    /** What the function makes of an object, or else the given values if it is null. A deoptimization behind it starts the method again. */
    public ValueNode[] unlessNull(ValueNode object, Function<ValueNode, ValueNode[]> read, ValueNode... ifNull) {
        StructuredGraph graph = builder.getGraph();
        EndNode absent = graph.add(new EndNode());
        GuardingNode guard = branchTo(absent, IsNullNode.create(object), true, GraalDirectives.UNLIKELY_PROBABILITY);
        ValueNode[] values = read.apply(helper.piCast(object, guard, StampFactory.objectNonNull()));
        EndNode present = builder.append(new EndNode());
        MergeNode merge = builder.append(new MergeNode());
        merge.addForwardEnd(absent);
        merge.addForwardEnd(present);
        merge.setStateAfter(graph.start().stateAfter().duplicate());
        return IntStream.range(0, values.length).mapToObj(i -> graph.addWithoutUnique(new ValuePhiNode(
                values[i].stamp(NodeView.DEFAULT).meet(ifNull[i].stamp(NodeView.DEFAULT)), merge, ifNull[i], values[i]))).toArray(ValueNode[]::new);
    }

    /**
     * Calls a kernel that returns 0 to leave the call to the JDK. Otherwise the method makes the stores, and returns the result.
     *
     * @param stores must check nothing, since a deoptimization would run the kernel again
     */
    public void finishUnlessRefused(ValueNode result, Runnable stores, ValueNode... kernelArguments) {
        KernelNode kernel = call(kernelArguments);
        kernel.setStateAfter(builder.getGraph().start().stateAfter().duplicate());
        fallBackIf(kernel, Condition.EQ, constant(0));
        stores.run();
        // Should a compiler inline the method after all, its caller's next deoptimization goes on from here.
        builder.append(new StateSplitProxyNode()).setStateAfter(stateAtReturn(result));
        builder.append(new ReturnNode(result));
    }

    /** Calls the kernel, and goes on in the method's own code. That starts again, and must see that the work is done. */
    public void callAndGoOn(ValueNode... kernelArguments) {
        call(kernelArguments).setStateAfter(builder.getGraph().start().stateAfter().duplicate());
        goOn();
    }

    void goOn() {
        refusals.add(builder.append(new EndNode()));
    }

    /** What follows gets the calls that have been refused so far, and those that have gone on. */
    public void otherwise() {
        resume(true);
    }

    /**
     * Lets the parser go on, with the calls that the kernel has not taken.
     *
     * @param compilesThem whether it compiles their code, or leaves them to the interpreter
     */
    public void resume(boolean compilesThem) {
        MergeNode merge = builder.append(new MergeNode());
        refusals.forEach(merge::addForwardEnd);
        refusals.clear();
        merge.setStateAfter(builder.getGraph().start().stateAfter());
        if (!compilesThem) {
            add(new DeoptimizeNode(DeoptimizationAction.None, DeoptimizationReason.BoundsCheckException));
        }
    }

    @Override
    GuardingNode leaveIf(LogicNode condition, boolean value, double probability) {
        refusals.add(builder.getGraph().add(new EndNode()));
        return branchTo(refusals.getLast(), condition, value, probability);
    }

    private GuardingNode branchTo(EndNode end, LogicNode condition, boolean value, double probability) {
        AbstractBeginNode refusal = BeginNode.begin(end);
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

    private int lastReturn() {
        int last = -1;
        for (BytecodeStream code = new BytecodeStream(builder.getCode().getCode()); code.currentBC() != Bytecodes.END; code.next()) {
            last = code.currentBC() >= Bytecodes.IRETURN && code.currentBC() <= Bytecodes.RETURN ? code.currentBCI() : last;
        }
        return last;
    }

    private int headOfLastLoop() {
        int head = -1;
        for (BytecodeStream code = new BytecodeStream(builder.getCode().getCode()); code.currentBC() != Bytecodes.END; code.next()) {
            head = code.currentBC() == Bytecodes.GOTO ? code.readBranchDest() : head;
        }
        return head;
    }

    FrameState stateAtReturn(ValueNode result) {
        return state(lastReturn(), ValueNode.EMPTY_ARRAY, Stream.ofNullable(result).toArray(ValueNode[]::new));
    }

    private FrameState state(int bci, ValueNode[] locals, ValueNode[] stack) {
        return builder.getGraph().add(new FrameState(null, builder.getCode(), bci, Arrays.copyOf(locals, builder.getCode().getMaxLocals()), stack,
                stack.length, null, null, ValueNode.EMPTY_ARRAY, null, FrameState.StackState.BeforePop));
    }
}
