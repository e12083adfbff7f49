// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import jdk.graal.compiler.core.common.calc.Condition;
import jdk.graal.compiler.debug.GraalError;
import jdk.graal.compiler.nodes.CallTargetNode;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.extended.GuardingNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.runtime.pieces.BufferPieces;
import org.rvcrypto.graal.runtime.pieces.Pieces;

/** A call that an invocation plugin replaces, in the graph of its caller. */
public final class InvocationSite extends PluginSite implements AutoCloseable {
    private final ResolvedJavaMethod callee;
    private final ValueNode[] arguments;

    /** The arguments and their names include the receiver. */
    public InvocationSite(GraphBuilderContext builder, KernelHost host, Contract routine, ResolvedJavaMethod callee, List<String> names,
            ValueNode[] arguments) {
        super(builder, host, routine, callee, names, arguments);
        this.callee = callee;
        this.arguments = arguments.clone();
    }

    /** Whether there is a way to the JDK's method from here. */
    public static boolean isPossible(GraphBuilderContext builder) {
        return !builder.needsExplicitException() || canFallBack(builder);
    }

    public static boolean canFallBack(GraphBuilderContext builder) {
        return builder.canInvokeFallback() && builder.canMergeIntrinsicReturns();
    }

    /** A method of the runtime's pieces. */
    public static Method method(Class<?> pieces, String name) {
        return Stream.of(pieces.getDeclaredMethods()).filter(method -> method.getName().equals(name)).findFirst().orElseThrow();
    }

    /** Whether the plugins of this site's routine may act. Those of a piece are not asked beforehand. */
    public boolean isServed() {
        return serves(routine);
    }

    public boolean serves(Contract some) {
        return host.vouchesFor(builder, some);
    }

    public void returnValue(ValueNode value) {
        builder.addPush(callee.getSignature().getReturnKind(), value);
    }

    /**
     * Inlines a loop in the callee's place. It must have the callee's parameters: in a deoptimization HotSpot gives the caller's stack as many
     * as the loop has, and on the return takes off as many as the bytecode names. Any difference corrupts the frame.
     */
    public void inPieces(Class<?> pieces, String name) {
        Stream.of(pieces, Pieces.class, BufferPieces.class).forEach(each -> builder.getMetaAccess().lookupJavaType(each).initialize());
        ResolvedJavaMethod loop = builder.getMetaAccess().lookupJavaMethod(method(pieces, name));
        GraalError.guarantee(Arrays.equals(loop.getSignature().toParameterKinds(false), callee.getSignature().toParameterKinds(!callee.isStatic())),
                "%s lacks the parameters of %s", loop, callee);
        builder.handleReplacedInvoke(CallTargetNode.InvokeKind.Static, loop, arguments, false);
        joinFallback();
    }

    @Override
    GuardingNode leaveIf(LogicNode condition, boolean value, double probability) {
        return value ? helper.doFallbackIf(condition, probability) : helper.doFallbackIfNot(condition, probability);
    }

    /** The interpreter throws, if the VM has one. */
    @Override
    void requireAtMost(ValueNode end, ValueNode limit) {
        if (builder.needsExplicitException()) {
            super.requireAtMost(end, limit);
        } else {
            helper.intrinsicRangeCheck(end, Condition.GT, limit);
        }
    }

    @Override
    void returnAfter(KernelNode kernel, ValueNode result) {
        JavaKind kind = callee.getSignature().getReturnKind();
        if (kind != JavaKind.Void) {
            builder.push(kind, result);
        }
        builder.setStateAfter(kernel);
        joinFallback();
    }

    /** Merges the result on the stack with that of the JDK's method, if some path calls that. */
    private void joinFallback() {
        JavaKind kind = callee.getSignature().getReturnKind();
        helper.emitFinalReturn(kind, kind == JavaKind.Void ? null : builder.pop(kind));
    }

    @Override
    public void close() {
        helper.close();
    }
}
