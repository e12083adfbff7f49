// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.array;

import java.util.List;
import java.util.function.UnaryOperator;
import jdk.graal.compiler.api.directives.GraalDirectives;
import jdk.graal.compiler.core.common.Stride;
import jdk.graal.compiler.core.common.type.StampFactory;
import jdk.graal.compiler.nodes.ComputeObjectAddressNode;
import jdk.graal.compiler.nodes.ConstantNode;
import jdk.graal.compiler.nodes.FixedGuardNode;
import jdk.graal.compiler.nodes.FixedWithNextNode;
import jdk.graal.compiler.nodes.LogicNode;
import jdk.graal.compiler.nodes.NodeView;
import jdk.graal.compiler.nodes.PiNode;
import jdk.graal.compiler.nodes.StateSplit;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.calc.IntegerBelowNode;
import jdk.graal.compiler.nodes.calc.IsNullNode;
import jdk.graal.compiler.nodes.calc.ZeroExtendNode;
import jdk.graal.compiler.nodes.extended.GuardingNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.type.StampTool;
import jdk.graal.compiler.replacements.InvocationPluginHelper;
import jdk.vm.ci.meta.DeoptimizationAction;
import jdk.vm.ci.meta.DeoptimizationReason;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.ProfilingInfo;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.rvcrypto.graal.plugins.InvocationSite;

/**
 * What an array plugin does to the graph at one call. Whenever an argument is null or out of range, the JDK's own method runs instead,
 * before anything is written: so the exception and all that precedes it are the JDK's.
 */
final class ArraySite implements AutoCloseable {
    /** A Java array that is not null, seen as elements of some kind: a UTF-16 string keeps chars in a byte array. */
    final class View {
        private final ValueNode array;
        private final JavaKind declared;
        private final JavaKind seen;

        private View(ValueNode array, JavaKind declared, JavaKind seen) {
            this.array = array;
            this.declared = declared;
            this.seen = seen;
        }

        ValueNode array() {
            return array;
        }

        JavaKind declaredKind() {
            return declared;
        }

        ValueNode length() {
            return helper.ushr(helper.arraylength(array), Stride.fromJavaKind(seen).log2 - Stride.fromJavaKind(declared).log2);
        }

        /** The distance in bytes from the array object to an element. */
        ValueNode offset(ValueNode index) {
            ValueNode base = ConstantNode.forLong(builder.getMetaAccess().getArrayBaseOffset(declared));
            return helper.add(helper.shl(unsigned(index), Stride.fromJavaKind(seen).log2), base);
        }

        ValueNode start() {
            return helper.arrayStart(array, declared);
        }

        /** Checks a range, and returns its address. */
        ValueNode range(ValueNode index, ValueNode count) {
            leaveIfAbove(helper.add(unsigned(index), unsigned(count)), unsigned(length()));
            return add(new ComputeObjectAddressNode(array, offset(index)));
        }

        void checkBetween(ValueNode from, ValueNode to) {
            leaveIfAbove(to, length());
            leaveIfAbove(from, to);
        }
    }

    private final GraphBuilderContext builder;
    private final ResolvedJavaMethod callee;
    private final InvocationPluginHelper helper;
    private final List<String> names;
    private final ValueNode[] arguments;

    ArraySite(GraphBuilderContext builder, ResolvedJavaMethod callee, List<String> names, ValueNode[] arguments) {
        this.builder = builder;
        this.callee = callee;
        this.helper = new InvocationPluginHelper(builder, callee);
        this.names = names;
        this.arguments = arguments.clone();
    }

    GraphBuilderContext builder() {
        return builder;
    }

    ValueNode get(String name) {
        return arguments[names.indexOf(name)];
    }

    <T extends ValueNode> T add(T node) {
        return builder.add(node);
    }

    /** An argument that is declared as an array of primitives. */
    View array(String name, JavaKind seen) {
        ResolvedJavaType holder = callee.getDeclaringClass();
        return array(name, callee.getSignature().getParameterType(names.indexOf(name), holder).resolve(holder).getComponentType().getJavaKind(),
                seen);
    }

    View array(String name, JavaKind declared, JavaKind seen) {
        ValueNode array = get(name);
        if (!StampTool.isPointerNonNull(array)) {
            GuardingNode guard = leaveIf(IsNullNode.create(array), DeoptimizationReason.NullCheckException);
            array = add(PiNode.create(array, StampFactory.objectNonNull(), guard.asNode()));
        }
        return new View(array, declared, seen);
    }

    /** Makes the node the last act of the method. If it writes, its frame state is the one after the return, so that it never runs twice. */
    void finish(FixedWithNextNode node) {
        finish(node, UnaryOperator.identity());
    }

    void finish(FixedWithNextNode node, UnaryOperator<ValueNode> resultFromNode) {
        JavaKind kind = callee.getSignature().getReturnKind();
        builder.append(node);
        if (kind != JavaKind.Void) {
            builder.push(kind, builder.getGraph().addOrUniqueWithInputs(resultFromNode.apply(node)));
        }
        if (node instanceof StateSplit write) {
            builder.setStateAfter(write);
        }
        helper.emitFinalReturn(kind, kind == JavaKind.Void ? null : builder.pop(kind));
    }

    private ValueNode unsigned(ValueNode value) {
        return add(ZeroExtendNode.create(value, Long.SIZE, NodeView.DEFAULT));
    }

    private void leaveIfAbove(ValueNode value, ValueNode limit) {
        LogicNode above = IntegerBelowNode.create(limit, value, NodeView.DEFAULT);
        if (!above.isContradiction()) {
            leaveIf(above, DeoptimizationReason.BoundsCheckException);
        }
    }

    /** To the interpreter; or by a call, where such a check has failed before or the VM cannot deoptimize. */
    private GuardingNode leaveIf(LogicNode condition, DeoptimizationReason reason) {
        return builder.needsExplicitException() || InvocationSite.canFallBack(builder) && hasDeoptimized(reason)
                ? helper.doFallbackIf(condition, GraalDirectives.SLOWPATH_PROBABILITY)
                : add(new FixedGuardNode(condition, reason, DeoptimizationAction.InvalidateReprofile, true));
    }

    /** The JDK lets some bad ranges pass if they are empty, so a failed check need not show in the profile as an exception. */
    private boolean hasDeoptimized(DeoptimizationReason reason) {
        ProfilingInfo profile = builder.getGraph().getProfilingInfo();
        return profile != null && profile.getDeoptimizationCount(reason) > 0;
    }

    @Override
    public void close() {
        helper.close();
    }
}
