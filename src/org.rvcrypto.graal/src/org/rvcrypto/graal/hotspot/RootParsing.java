// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.hotspot;

import jdk.graal.compiler.nodes.DeoptimizeNode;
import jdk.graal.compiler.nodes.ValueNode;
import jdk.graal.compiler.nodes.graphbuilderconf.GraphBuilderContext;
import jdk.graal.compiler.nodes.graphbuilderconf.InlineInvokePlugin;
import jdk.graal.compiler.nodes.graphbuilderconf.NodePlugin;
import jdk.graal.compiler.phases.common.inlining.info.InlineInfo;
import jdk.vm.ci.meta.DeoptimizationAction;
import jdk.vm.ci.meta.DeoptimizationReason;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.plugins.LimbsGetter;

/**
 * How a root is parsed. There is no profile, so fixed rules stand in for one: small helpers are inlined, other calls stay calls and keep
 * their own compiled code, and making an exception is left to the interpreter.
 */
final class RootParsing implements InlineInvokePlugin, NodePlugin {
    /** In bytecodes. The static helpers are the JDK's range checks; the others are getters. */
    private static final int LARGEST_STATIC = 220;
    private static final int LARGEST_OTHER = 5;
    private static final int DEEPEST = 4;

    @Override
    public InlineInfo shouldInlineInvoke(GraphBuilderContext builder, ResolvedJavaMethod method, ValueNode[] arguments) {
        boolean small = method.hasBytecodes() && method.getCodeSize() <= (method.isStatic() ? LARGEST_STATIC : LARGEST_OTHER);
        // One of HotSpot's intrinsics that no plugin took must stay a call, or it would lose C2's code for it.
        boolean replaceable = Catalogue.INTRINSICS.stream().flatMap(intrinsic -> intrinsic.methods().stream()).anyMatch(
                candidate -> candidate.name().equals(method.getName()) && candidate.holder().equals(method.getDeclaringClass().toClassName()));
        return small && !replaceable && !method.isSynchronized() && builder.getDepth() < DEEPEST ? InlineInfo.createStandardInlineInfo(method) : null;
    }

    @Override
    public boolean handleInvoke(GraphBuilderContext builder, ResolvedJavaMethod method, ValueNode[] arguments) {
        if (LimbsGetter.is(method)) {
            LimbsGetter.inline(builder, arguments[0]);
            return true;
        }
        if (ShortCopy.replace(builder, method, arguments)) {
            return true;
        }
        // Without an accessing class, JVMCI resolves no type.
        return method.getSignature().getReturnType(method.getDeclaringClass()) instanceof ResolvedJavaType type && leaveIfThrowable(builder, type);
    }

    @Override
    public boolean handleNewInstance(GraphBuilderContext builder, ResolvedJavaType type) {
        return leaveIfThrowable(builder, type);
    }

    private static boolean leaveIfThrowable(GraphBuilderContext builder, ResolvedJavaType type) {
        boolean throwable = builder.getMetaAccess().lookupJavaType(Throwable.class).isAssignableFrom(type);
        if (throwable) {
            builder.add(new DeoptimizeNode(DeoptimizationAction.None, DeoptimizationReason.NotCompiledExceptionHandler));
        }
        return throwable;
    }
}
